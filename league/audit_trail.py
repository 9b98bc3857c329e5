"""The audit trail in words. An action without a sentence of its own is read from its name."""

import re
from collections.abc import Iterator, Mapping

from django.db.models import QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.current import Viewer
from core.models import AuditEntry
from core.retelling import retold, retold_by
from league.access import require_organiser
from league.audit_words import SUBJECTS
from league.models import League

SENTENCES = {
    "league.founded": gettext_lazy("Founded %(subject)s"),
    "league.edited": gettext_lazy("Changed the settings of %(subject)s"),
    "league.invitation_renewed": gettext_lazy("Renewed the invitation link of %(subject)s"),
    "driver.claim_issued": gettext_lazy("Made a claim link for %(subject)s"),
    "driver.anonymised": gettext_lazy("Anonymised %(subject)s, whose account was deleted"),
    "driver.left": gettext_lazy("Left the league as %(subject)s"),
    "driver.deleted": gettext_lazy("Deleted the driver %(subject)s"),
    "season.deleted": gettext_lazy("Deleted the season %(subject)s"),
    "vehicle.unregistered": gettext_lazy("Took %(subject)s out of a season"),
    "league.first_steps_hidden": gettext_lazy("Hid the first steps of %(subject)s"),
    "race.handed_over": gettext_lazy("Gave %(subject)s a new host"),
    "season.garage_options": gettext_lazy("Changed the garage's options for %(subject)s"),
    "race.reported": gettext_lazy("Entered the result of %(subject)s"),
    "race.corrected": gettext_lazy("Corrected the result of %(subject)s"),
    "race.disqualified": gettext_lazy("Disqualified a driver from %(subject)s"),
    "race.reinstated": gettext_lazy("Reinstated a driver in %(subject)s"),
    "race.voided": gettext_lazy("Voided %(subject)s"),
    "race.restored": gettext_lazy("Restored %(subject)s"),
    "race.joined": gettext_lazy("Seated a driver in %(subject)s"),
    "race.left": gettext_lazy("Freed a seat in %(subject)s"),
    "race.failed": gettext_lazy("Met an error in resolving %(subject)s"),
    "race.retried": gettext_lazy("Asked for another attempt at %(subject)s"),
    "race.recovered": gettext_lazy("Got past the error in %(subject)s"),
    "report.submitted": gettext_lazy("Reported the result of %(subject)s"),
    "report.confirmed": gettext_lazy("Confirmed the result of %(subject)s"),
    "report.disputed": gettext_lazy("Disputed the result of %(subject)s"),
    "result.published": gettext_lazy("Published to the standings: %(subject)s"),
    "result.corrected": gettext_lazy("Published a new revision: %(subject)s"),
    "penalty.given": gettext_lazy("Penalised %(subject)s"),
    "penalty.revoked": gettext_lazy("Revoked a penalty on %(subject)s"),
}
# An organiser may be a rival too, so the trail shows no more than the league's pages would.
PRIVATE = re.compile("mail|token|secret|seed|password|hash|invitation|contents|design|link|url")
EMAIL = re.compile(r"[^\s@]+@[^\s@]+\.\w+")
LONGEST_VALUE = 200


def trail_of(viewer: Viewer, league: League) -> QuerySet[AuditEntry]:
    require_organiser(viewer, league)
    return AuditEntry.objects.filter(league_id=league.pk).select_related("actor").order_by("-pk")


def who(entry: AuditEntry) -> str:
    if entry.by_former_member:
        return _("A former member")
    return _masked(entry.actor.username) if entry.actor else _("The site")


def what(entry: AuditEntry) -> str:
    described = retold_by(SUBJECTS.get(entry.subject_type, ()), entry.subject_name)
    subject = _masked(retold(described))
    if sentence := SENTENCES.get(entry.action):
        return sentence % {"subject": subject}
    return f"{_label(entry.action)}: {subject}"


def particulars(entry: AuditEntry) -> list[str]:
    changes = entry.details.get("changes")
    return list(_plain(entry.details | (changes if isinstance(changes, dict) else {})))


def _plain(details: Mapping[str, object]) -> Iterator[str]:
    """Only flat values: anything nested may be a build or a deck."""
    for key, value in details.items():
        items = value if isinstance(value, list) else [value]
        if PRIVATE.search(key) or not all(isinstance(item, str | int | float) for item in items):
            continue
        if text := _masked(", ".join(_word(item) for item in items)):
            yield f"{_label(key)}: {Truncator(text).chars(LONGEST_VALUE)}"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)


def _label(name: str) -> str:
    """`league.audit_words` lists these for translation."""
    return _(re.sub("[._]", " ", name).capitalize())


def _masked(text: str) -> str:
    return EMAIL.sub(_("(email address)"), text)
