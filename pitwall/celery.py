"""The Celery app: `celery --app pitwall worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitwall.settings")

app = Celery("pitwall", task_cls="pitwall.operations.observed_task:ObservedTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The "current" app is per thread, and requests are served from many.
app.set_default()
