"""Runs pytest on a PostgreSQL cluster of its own, with the arguments given."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from testbed.services import Postgres

NEED_NOT_LAST = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}

if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        # Its log would hold every refusal that the tests provoke.
        Postgres(Path(folder), log_min_messages="log", **NEED_NOT_LAST) as postgres,
    ):
        env = os.environ | {"PITWALL_TEST_DATABASE_URL": postgres.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env))
