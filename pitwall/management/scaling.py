"""What `serve`, `worker` and `beat` share."""

from argparse import ArgumentTypeError

from django.conf import settings
from django.core.management import CommandError

MOST_PROCESSES = 64


def process_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_PROCESSES):
        raise ArgumentTypeError(f"give a number from 1 to {MOST_PROCESSES}, not {text!r}")
    return int(text)


def require_redis(what: str) -> None:
    if settings.EMBEDDED_WORKER:
        raise CommandError(
            f"{what} needs Redis, through which processes share their queues and rate limits. "
            "Set REDIS_URL, such as redis://127.0.0.1:6379/0. "
            "Without it, a plain `pitwall serve` does all the work in one process."
        )
