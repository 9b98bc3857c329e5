from celery import shared_task

from core.queue import nudge
from history import debriefs


@shared_task
def work_out_debrief(debrief_id: int) -> None:
    debriefs.work_out(debrief_id)


@shared_task
def sweep() -> None:
    """Queue whatever history has not caught up with."""
    # One at a time, so that debriefs never fill a worker that also takes turns.
    if debrief := debriefs.next_due():
        nudge("history.tasks.work_out_debrief", debrief.pk)
