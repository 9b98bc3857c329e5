import select
from typing import Any

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """Passes over pooled connections that the server has closed.

    The pool's own health check costs each request a round trip, and sleeps ever longer after each
    dead connection that it meets, so that after a restart requests time out on a healthy server.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and _has_hung_up(connection):
            connection.close()
            self.pool.putconn(connection)  # Which opens another in its place.
            connection = super().get_new_connection(conn_params)
        return connection


def _has_hung_up(connection: Any) -> bool:
    """A server says nothing to an idle connection but goodbye."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
