from celery import shared_task

from core.queue import nudge
from garage.services import processing

SWEEP_BATCH = 20


@shared_task
def process_photo(photo_id: int) -> None:
    processing.process_photo(photo_id)


@shared_task
def sweep() -> None:
    """Queue the photos whose message was lost or whose worker died."""
    for photo in processing.due_photos().order_by("due_at")[:SWEEP_BATCH]:
        nudge("garage.tasks.process_photo", photo.pk)
