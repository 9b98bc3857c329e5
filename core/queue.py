"""Telling the workers that the database holds work for them."""

import logging
from functools import partial

from celery import current_app
from django.core.cache import cache
from django.db import transaction

logger = logging.getLogger(__name__)

BROKER_DOWN = "queue:broker-down"
PAUSE_SECONDS = 5


def nudge(task: str, *args: int) -> None:
    """Queue a task once the transaction commits.

    It goes by name because tasks import the functions that queue them. A broker that is down
    only delays the work: a sweep finds it later.
    """
    transaction.on_commit(partial(_publish, task, args))


def _publish(task: str, args: tuple[int, ...]) -> None:
    if cache.get(BROKER_DOWN):
        return
    try:
        current_app.signature(task, args=args).apply_async()
    except Exception as error:
        # Otherwise a request with thirty photos would wait out thirty timeouts.
        cache.set(BROKER_DOWN, True, PAUSE_SECONDS)
        logger.warning("Could not queue %s%r, so it waits for a sweep: %r", task, args, error)
