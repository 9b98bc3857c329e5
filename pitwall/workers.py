"""Celery workers for a site with Redis: each a process that runs a queue's tasks one by one.

Turns have processes that take nothing else, so slow work never stands before a turn.
"""

import logging
import os
import signal
import socket
import time
from collections.abc import Sequence
from multiprocessing import Process

from celery.worker import WorkController, state
from django.conf import settings

from pitwall.celery import app
from pitwall.children import SECONDS_TO_FINISH, exit_with_supervisor

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
TURNS = "turns"
"""The default queue's processes help with it, because the autopilot's turns can be slow."""
NICENESS = 5
"""How much of their priority the other queues' processes give up to those that resolve turns."""


def supervise(queues: Sequence[str]) -> None:
    """Keep a process running for each item, until SIGINT or SIGTERM.

    The caller must not have used the database: a connection cannot cross a fork.
    """
    for number in STOP_SIGNALS:
        signal.signal(number, _ask_to_stop)
    processes = [_start(queue) for queue in queues]
    while state.should_stop is None:
        for index, process in enumerate(processes):
            if process.exitcode is not None:
                logger.error("Restarting a %s worker, ended by %d", process.name, process.exitcode)
                processes[index] = _start(process.name)
        time.sleep(1)
    _stop(processes)


def _ask_to_stop(*signal_and_frame: object) -> None:
    # Celery's own flag, which a worker reads between tasks.
    state.should_stop = 0  # type: ignore[assignment]


def _start(queue: str) -> Process:
    process = Process(target=_work, args=(queue,), name=queue, daemon=True)
    process.start()
    return process


def _stop(processes: Sequence[Process]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()


def _work(queue: str) -> None:
    exit_with_supervisor()
    for number in STOP_SIGNALS:
        signal.signal(number, _ask_to_stop)
    queues = {queue, TURNS} if queue == settings.CELERY_TASK_DEFAULT_QUEUE else {queue}
    if TURNS not in queues:
        os.nice(NICENESS)
    WorkController(
        app=app,
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=sorted(queues),
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()
