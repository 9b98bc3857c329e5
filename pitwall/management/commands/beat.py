import signal
from typing import Any

from celery.beat import Service
from django.conf import settings
from django.core.management import BaseCommand

from pitwall.beat import Scheduler
from pitwall.celery import app
from pitwall.management.scaling import require_redis


class Command(BaseCommand):
    help = "Queue the sweeps, which find passed deadlines and missed work, for a site with Redis."
    requires_system_checks = []  # They would import the whole site, of which this needs nothing.

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis("Beat")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # The service ends on Ctrl-C.
        self.stdout.write(f"Pitwall's beat is running: sweeps every {settings.SWEEP_SECONDS:g} s")
        self.stdout.flush()
        Service(app, scheduler_cls=Scheduler).start()
