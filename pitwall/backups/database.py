"""The SQL, and all that differs between SQLite and PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connection

from pitwall.backups.schema import Table, applied_migrations

ROWS_AT_A_TIME = 200


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def run(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)
        return list(cursor.fetchall()) if cursor.description else []


@contextmanager
def snapshot() -> Iterator[None]:
    """Read one moment's data while others write. `atomic` would take SQLite's write lock."""
    run("BEGIN DEFERRED" if is_sqlite() else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        lift_time_limits()
        yield
    finally:
        run("ROLLBACK")


def lift_time_limits() -> None:
    """For this transaction."""
    if not is_sqlite():
        run("SET LOCAL statement_timeout = 0")
        run("SET LOCAL idle_in_transaction_session_timeout = 0")


def select(
    table: Table, columns: Sequence[str], *, newest_first: bool = False
) -> Iterator[tuple[Any, ...]]:
    order = _quoted(table.key) + (" DESC" if newest_first else "")
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {_quoted(*columns)} FROM {_quoted(table.name)} ORDER BY {order}")
        while rows := cursor.fetchmany(ROWS_AT_A_TIME):
            yield from rows


def fill(table: Table, rows: Iterable[Sequence[Any]]) -> None:
    into = f"{_quoted(table.name)} ({_quoted(*table.columns)})"
    # Django's own `executemany` would keep every row in memory.
    with connection.wrap_database_errors:
        if is_sqlite():
            marks = ", ".join("?" * len(table.columns))
            connection.connection.executemany(f"INSERT INTO {into} VALUES ({marks})", rows)
        else:
            with connection.cursor() as cursor, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def last_id(table: Table) -> int:
    if not table.is_numbered:
        return 0
    if is_sqlite():
        given = run("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", table.name)
    else:
        sequence = "pg_get_serial_sequence(%s, %s)"
        given = run(f"SELECT pg_sequence_last_value({sequence})", table.name, table.key)
    highest = run(f"SELECT max({_quoted(table.key)}) FROM {_quoted(table.name)}")
    return int(max(given[0][0] or 0, highest[0][0] or 0))


def number_after(table: Table, used: int) -> None:
    """Have new rows take ids above `used`, and above every id that the table knows of."""
    if not table.is_numbered or not (last := max(used, last_id(table))):
        return
    if is_sqlite():
        run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
        run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table.name, last)
    else:
        run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table.name, table.key, last)


def has_rows(*tables: str) -> bool:
    present = set(tables).intersection(connection.introspection.table_names())
    return any(run(f"SELECT 1 FROM {_quoted(name)} LIMIT 1") for name in present)


def drop_tables() -> None:
    """Those of any release of Pitwall. Others that share the database stay."""
    labels = {"django", *apps.app_configs, *(app for app, _name in applied_migrations())}
    prefixes = tuple(f"{label}_" for label in labels)
    for name in connection.introspection.table_names():
        if name.startswith(prefixes):
            run(f"DROP TABLE {_quoted(name)}" + ("" if is_sqlite() else " CASCADE"))


def _quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
