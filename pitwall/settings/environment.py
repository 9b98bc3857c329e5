"""What the other settings are derived from."""

from pathlib import Path

import environ

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("PITWALL_DATA_DIR", "") or "data").expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
REDIS_URL = env.str("REDIS_URL", "")
