"""The base of every task, whether a worker runs it or a thread of the server."""

import logging
import time
from typing import Any

from celery import Task
from django.conf import settings

from pitwall.operations.logs.context import Fields, describe

logger = logging.getLogger("pitwall.tasks")


class ObservedTask(Task):  # type: ignore[type-arg]  # Generic only in its stubs.
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Celery may load this class before Django has loaded the models.
        from pitwall.operations.sweeps import note_run

        fields: Fields = {"task": self.name, "task_id": self.request.id, "arguments": list(args)}
        is_sweep = self.name in settings.CELERY_BEAT_SCHEDULE
        start = time.perf_counter()
        before = describe.set(fields.copy)
        try:
            result = super().__call__(*args, **kwargs)
            if is_sweep:
                note_run(self.name)
            taken = round((time.perf_counter() - start) * 1000, 1)
            level = logging.DEBUG if is_sweep else logging.INFO
            extra = {"fields": {"duration_ms": taken}}
            logger.log(level, "%s%s took %.0f ms", self.name, list(args), taken, extra=extra)
        finally:
            describe.reset(before)
        return result
