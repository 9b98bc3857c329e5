"""Statements that the server parses and plans once for each connection, for `core.prepared`."""

from typing import Any, Self
from weakref import WeakKeyDictionary

from psycopg import Connection, Cursor

_is_direct: WeakKeyDictionary[Connection[Any], bool] = WeakKeyDictionary()


class _PreparingCursor(Cursor[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Self:
        # Left on, psycopg would also keep the text of the ORM's latest queries, however long.
        usual, self.connection.prepare_threshold = self.connection.prepare_threshold, 0
        try:
            return super().execute(*args, **kwargs)
        finally:
            self.connection.prepare_threshold = usual


def cursor_for(connection: Connection[Any]) -> Cursor[Any]:
    """A plain one behind a pooler, which may send the next statement to another session."""
    if connection not in _is_direct:
        # A pooler greets its clients with a process id of its own making.
        served_by = connection.execute("SELECT pg_backend_pid()").fetchone()
        _is_direct[connection] = served_by == (connection.info.backend_pid,)
    return _PreparingCursor(connection) if _is_direct[connection] else connection.cursor()
