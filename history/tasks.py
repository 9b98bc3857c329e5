from celery import shared_task


@shared_task
def sweep() -> None:
    """Queue whatever history has not caught up with."""
