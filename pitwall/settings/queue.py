"""Celery. The database is the truth: a message is a hint, and the sweeps find what was missed."""

from typing import Any

from pitwall.settings.environment import REDIS_URL, env
from pitwall.settings.storage import IS_SQLITE

EMBEDDED_WORKER = not REDIS_URL
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
_REDIS_OPTIONS = {
    "max_retries": 0,
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    "socket_keepalive": True,
    # A worker whose acknowledgement timed out would never take another message.
    "ack_emulation": False,
}
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "pitwall.memory_broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = _REDIS_OPTIONS if REDIS_URL else {}
# Slow work queues apart, so that none of it stands in front of a race's turn.
WORKER_PROCESSES = {"turns": 1, "celery": 2, "photos": 1, "mail": 1, "debriefs": 1, "webhooks": 1}
CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in WORKER_PROCESSES}
CELERY_TASK_DEFAULT_QUEUE = "celery"
CELERY_TASK_ROUTES = {
    "play.tasks.resolve": {"queue": "turns"},
    "garage.tasks.*": {"queue": "photos"},
    "races.tasks.process_evidence": {"queue": "photos"},
    "inbox.tasks.send_mail": {"queue": "mail"},
    "inbox.tasks.deliver": {"queue": "webhooks"},
    "history.tasks.work_out_debrief": {"queue": "debriefs"},
    "races.tasks.run_import": {"queue": "debriefs"},
}
# Opening an SQLite file again takes as long as a turn. A pool's connection must go back each time.
CELERY_DB_REUSE_MAX = 1000 if IS_SQLITE else None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)
CELERY_BEAT_SCHEDULER = "pitwall.beat:Scheduler"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
SWEEP_SECONDS = env.float("PITWALL_SWEEP_SECONDS", 5.0)
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in [
        "play.tasks.sweep",
        "play.tasks.remind",
        "races.tasks.sweep",
        "garage.tasks.sweep",
        "league.tasks.sweep",
        "inbox.tasks.sweep",
        "history.tasks.sweep",
    ]
}
