from celery import shared_task

from core.queue import nudge_again
from inbox import mail, services


@shared_task
def send_mail() -> None:
    mail.send_due()


@shared_task
def sweep() -> None:
    """Find mail that was held back, failed or lost its nudge, and forget old notices."""
    if mail.due().exists():
        nudge_again(send_mail.name)
    services.prune()
