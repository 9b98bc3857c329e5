import select
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db.backends.postgresql import base, operations
from django.db.backends.utils import CursorWrapper
from psycopg import Error

from pitwall.postgresql.preparing import cursor_for


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: str, params: Any) -> str:
        """For Django's log of queries. psycopg does not recall one that was prepared."""
        return super().last_executed_query(cursor, sql, params) or self.compose_sql(sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Pass over pooled connections that the server has closed.

        The pool's own health check costs each request a round trip, and sleeps ever longer after
        each dead connection, so that after a restart requests time out on a healthy server.
        """
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_hung_up(connection):
            connection.close()
            self.pool.putconn(connection)  # Which opens another in its place.
            connection = super().get_new_connection(conn_params)
        return connection

    def preparing_cursor(self) -> CursorWrapper:
        self.ensure_connection()
        with self.wrap_database_errors:
            return self._prepare_cursor(cursor_for(self.connection))  # type: ignore[attr-defined,no-any-return]

    def peek(self, sql: str, params: Sequence[Any]) -> list[Any] | None:
        """Rows read on a borrowed connection, or None if the usual way is needed.

        Django takes longer to adopt a pooled connection than a query by key takes.
        """
        if self.connection is None and self.pool:
            with suppress(Error), self.pool.connection(timeout=0.1) as borrowed:
                return cursor_for(borrowed).execute(sql.encode(), params).fetchall()
        return None


def _has_hung_up(connection: Any) -> bool:
    """A server says nothing to an idle connection but goodbye."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
