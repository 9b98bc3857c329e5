from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from pitwall import workers
from pitwall.management.scaling import process_count, require_redis


def queue_names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in settings.WORKER_PROCESSES:
            known = ", ".join(settings.WORKER_PROCESSES)
            raise ArgumentTypeError(f"{name!r} is not a queue: choose from {known}")
    return names


class Command(BaseCommand):
    help = "Do the work of turns, photos, mail, debriefs and webhooks, for a site with Redis."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queues",
            type=queue_names,
            default=list(settings.WORKER_PROCESSES),
            help=f"default: {','.join(settings.WORKER_PROCESSES)}",
        )
        parser.add_argument(
            "--concurrency",
            type=process_count,
            help="processes for each queue; default: 2 for celery, 1 for the others",
        )

    def handle(
        self, *args: Any, queues: list[str], concurrency: int | None, **options: Any
    ) -> None:
        require_redis("A worker")
        counts = {queue: concurrency or settings.WORKER_PROCESSES[queue] for queue in queues}
        if "mail" in counts:
            self.stdout.write(f"Links in mail lead to {settings.SITE_URL} (PITWALL_SITE_URL).")
        shown = ", ".join(f"{count} for {queue}" for queue, count in counts.items())
        self.stdout.write(f"Pitwall's workers are running: {shown}")
        self.stdout.flush()
        workers.supervise([queue for queue, count in counts.items() for _ in range(count)])
