"""A program that runs the embedded worker with tasks of its own, and prints what they do."""

import itertools
from threading import Event

import django
from django.conf import settings
from django.db import connection

from core.queue import enqueue_on_commit
from pitwall import embedded_worker
from pitwall.celery import app

sweeps = itertools.count(1)
forever = Event()


@app.task(name="garage.tasks.endless")
def endless_photo():
    forever.wait()


@app.task
def endless_standings():
    forever.wait()


@app.task(queue="turns")
def turn(number):
    is_fresh = connection.connection is None
    connection.ensure_connection()
    print(f"turn {number} {'fresh' if is_fresh else 'stale'}\n", end="", flush=True)


@app.task
def failing_sweep():
    raise RuntimeError(f"sweep {next(sweeps)}.")


if __name__ == "__main__":
    settings.CELERY_DB_REUSE_MAX = None  # As with PostgreSQL, whose pool wants each one back.
    django.setup()
    settings.CELERY_BEAT_SCHEDULE = {"sweep": {"task": failing_sweep.name, "schedule": 0.05}}
    embedded_worker.start()
    for _ in range(30):
        enqueue_on_commit(endless_photo.name)
        enqueue_on_commit(endless_standings.name)
    for number in range(20):
        enqueue_on_commit(turn.name, number)
    forever.wait()
