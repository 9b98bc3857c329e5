"""The clock that queues the sweeps."""

from typing import Any

from celery import beat

from core.queue import nudge_again


class Scheduler(beat.Scheduler):
    """It keeps no file, and waits for no broker: a sweep that is missed comes round again."""

    producer: Any = None

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        nudge_again(str(entry.task), **(entry.options or {}))
