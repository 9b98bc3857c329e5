"""The connections that a restore works through."""

import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.utils import ConnectionHandler

from pitwall.backups import database
from pitwall.backups.errors import BackupError

SECONDS_TO_LEAVE = 1
IN_USE = "The database is in use. Stop the site, its workers and any backup, then restore."
_OTHER_CLIENTS = """
    SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


@contextmanager
def as_default(settings: Mapping[str, Any]) -> Iterator[None]:
    """Under an alias of its own, a migration that names none would change the site's database."""
    usual = connections[DEFAULT_DB_ALIAS]
    other = ConnectionHandler({DEFAULT_DB_ALIAS: dict(settings)})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = usual
        other.close()


def throwaway(path: Path) -> AbstractContextManager[None]:
    return as_default({"ENGINE": "django.db.backends.sqlite3", "NAME": path})


@contextmanager
def alone() -> Iterator[None]:
    """Connect to the site's database, unless another process has it open."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
    options = {k: v for k, v in connection.settings_dict["OPTIONS"].items() if k != "pool"}
    with as_default(connection.settings_dict | {"OPTIONS": options}):
        if not (_lock_sqlite() if database.is_sqlite() else _others_leave_postgresql()):
            raise BackupError(IN_USE)
        yield


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction in which tables can be dropped and migrated."""
    # SQLite's foreign keys must be off for that, and cannot be switched inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        database.lift_time_limits()
        yield


def _lock_sqlite() -> bool:
    """Even an idle connection holds a shared lock, in WAL mode. This lock lasts until closing."""
    database.run(f"PRAGMA busy_timeout = {SECONDS_TO_LEAVE * 1000}")
    database.run("PRAGMA locking_mode = EXCLUSIVE")
    try:
        database.run("BEGIN EXCLUSIVE")
    except OperationalError as error:
        if "locked" in str(error):
            return False
        raise
    database.run("COMMIT")
    return True


def _others_leave_postgresql() -> bool:
    deadline = time.monotonic() + SECONDS_TO_LEAVE
    while (others := database.run(_OTHER_CLIENTS)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not others
