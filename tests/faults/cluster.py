"""A scaled-out site, and a view of it from behind the API."""

import signal
from contextlib import ExitStack, contextmanager

import psycopg
from celery import Celery

from testbed.processes import wait_for
from testbed.services import Postgres, Redis
from testbed.site import Beat, Worker
from tests.sites import QuickSite


class Cluster(ExitStack):
    """PostgreSQL, Redis, two web processes, a worker and beat."""

    def start(self, folder):
        self.postgres = self.enter_context(Postgres(folder))
        self.redis = self.enter_context(Redis(folder))
        env = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "PITWALL_SWEEP_SECONDS": 1,
            "PITWALL_API_RATE": 10**6,
        }
        first = self.enter_context(QuickSite(folder, **env, PGAPPNAME="web"))
        # Debriefs would take most of the time, and no fault here concerns them.
        self.worker = Worker(first, "--queues", "celery")
        self.worker.env |= {"PGAPPNAME": "worker"}
        self.enter_context(self.worker)
        self.beat = self.enter_context(Beat(first))
        second = self.enter_context(QuickSite(folder, "--no-migrate", **env, PGAPPNAME="web"))
        self.webs = [first, second]

    def mend(self):
        """Undo what a failed test has left, so that the next one starts afresh."""
        for process in [self.postgres, self.redis, *self.webs, self.worker]:
            if process.is_running:
                process.send(signal.SIGCONT)
            else:
                process.start()

    def send_task(self, name, *arguments):
        with Celery(broker=self.redis.url, set_as_current=False) as app:
            app.send_task(name, arguments)

    def sql(self, statement, *parameters):
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else []

    def needs_resolving(self, race):
        return self.sql("SELECT needs_resolving FROM races_race WHERE id = %s", race)[0][0]

    def expire(self, race):
        """Bring the deadline forward. The API's shortest is a minute."""
        soon = "UPDATE races_seat SET due_at = now()"
        self.sql(f"{soon} WHERE race_id = %s AND due_at IS NOT NULL", race)

    @contextmanager
    def holding(self, race):
        """Writers queue for the race's row until the block ends."""
        connection = psycopg.connect(self.postgres.url)
        try:
            connection.execute("SELECT 1 FROM races_race WHERE id = %s FOR NO KEY UPDATE", [race])
            yield
        finally:
            connection.close()

    def wait_for_queue(self, program, length=1):
        """Until that many of a program's transactions wait for a lock."""
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        waiting += " AND application_name = %s"
        wait_for(lambda: len(self.sql(waiting, program)) >= length, f"{program} to queue")
