"""What each web process takes on."""

from pitwall.settings.environment import env
from pitwall.settings.limits import MAX_UPLOAD_BYTES
from pitwall.settings.storage import IS_SQLITE

SERVER_THREADS = env.int("PITWALL_THREADS", 8)
CLIENT_TIMEOUT = max(1, env.int("PITWALL_CLIENT_TIMEOUT", 20))  # Seconds that a client may stall.
MAX_UPLOAD_BYTES_AT_ONCE = 8 * MAX_UPLOAD_BYTES  # They wait in temporary files.
MAX_STREAMS = env.int("PITWALL_STREAMS", 8000)
MAX_STREAMS_EACH = 100  # For one account.
# SQLite has one writer, and those who wait for it are not served in order. With PostgreSQL,
# turns that took every thread would share one interpreter, and each be slow.
TURN_THREADS = 1 if IS_SQLITE else max(1, SERVER_THREADS // 2)
