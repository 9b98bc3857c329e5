"""Two writes that overlap in every run, not only when the threads happen to meet."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import connection, transaction

from core.errors import as_problem
from testbed.processes import wait_for

BLOCKED = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"


def overlap(first, second, *, then=lambda: None):
    """Run `second` in a thread while `first` is uncommitted, until it ends or has to wait.

    `then` runs last in the transaction of `first`. Returns what `second` does, or the code of its
    refusal. Give it rows of its own, read before `first` began, as another request would have.
    """
    has_begun = Event()

    def note(execute, sql, *rest):
        if sql.startswith(("BEGIN", "UPDATE")):  # Where a write waits on SQLite.
            has_begun.set()
        return execute(sql, *rest)

    def run_second():
        try:
            with connection.execute_wrapper(note):
                return second()
        except Exception as error:
            if problem := as_problem(error):
                return problem.code
            raise
        finally:
            connection.close()

    def is_waiting():
        if connection.vendor == "sqlite":
            return has_begun.is_set()
        with connection.cursor() as cursor:
            return cursor.execute(BLOCKED).fetchone()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        first()
        outcome = pool.submit(run_second)
        wait_for(lambda: outcome.done() or is_waiting(), "the second write to end or wait")
        then()
    return outcome.result()


def twice(write, *rows, **details):
    """The same write from two requests, each with its own copy of the rows."""
    copies = fresh(*rows)
    return overlap(lambda: write(*rows, **details), lambda: write(*copies, **details))


def fresh(*rows):
    return [type(row).objects.get(pk=row.pk) for row in rows]
