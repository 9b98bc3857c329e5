"""Runs pytest on a PostgreSQL cluster of its own, with the arguments given."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from testbed.services import Postgres

NEED_NOT_LAST = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}

if __name__ == "__main__":
    # Its log is printed at the end, and would hold every refusal that the tests provoke.
    settings = NEED_NOT_LAST | {"log_min_messages": "log", "log_checkpoints": "off"}
    # Planning a join of a dozen tables takes far longer than running it on a few rows.
    settings |= {"join_collapse_limit": "1"}
    with TemporaryDirectory() as folder, Postgres(Path(folder), **settings) as postgres:
        env = os.environ | {"PITWALL_TEST_DATABASE_URL": postgres.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
