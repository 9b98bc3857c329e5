"""A decision stores its checklist as the judge read it. Other readers get their own language."""

from copy import copy

from core.retelling import in_each_language, retold_by
from garage.models import Inspection
from league.services.seasons import DEFAULT_CHECKLIST


def in_readers_words(inspection: Inspection) -> Inspection:
    """A copy to show, never to save. A line that its build no longer gives stays as it was."""
    if inspection.is_waiting:
        return inspection
    readers = [check.text for check in inspection.build_checks]
    wordings = {line: retold_by(DEFAULT_CHECKLIST, line) for line in inspection.checklist}
    if not set(readers) <= set(wordings):
        for checks in in_each_language(lambda: inspection.build_checks):
            wordings.update(zip((check.text for check in checks), readers, strict=True))
    shown = copy(inspection)
    shown.checklist = [wordings[line] for line in inspection.checklist]
    shown.ticked = [wordings.get(line, line) for line in inspection.ticked]
    return shown
