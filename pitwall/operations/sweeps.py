"""When the sweeps last ran. If one falls silent, beat, a worker or Redis has stopped."""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from pitwall.operations.models import SweepRun

NOTE_EVERY_SECONDS = 30
"""So that an idle site does not write to its disk every second."""
SILENCE = timedelta(minutes=2)

_next_note_at: dict[str, float] = {}


@dataclass(frozen=True)
class Sweep:
    task: str
    last_ran: datetime | None
    is_overdue: bool


def note_run(task: str) -> None:
    if time.monotonic() < _next_note_at.get(task, 0):
        return
    SweepRun.objects.bulk_create(
        [SweepRun(task=task, finished_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["task"],
        update_fields=["finished_at"],
    )
    _next_note_at[task] = time.monotonic() + NOTE_EVERY_SECONDS


def sweeps() -> list[Sweep]:
    last_runs = dict(SweepRun.objects.values_list("task", "finished_at"))
    found = []
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        last = last_runs.get(entry["task"])
        limit = timezone.now() - SILENCE - timedelta(seconds=entry["schedule"])
        found.append(Sweep(entry["task"], last, is_overdue=last is None or last < limit))
    return found
