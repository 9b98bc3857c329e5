"""The database, the cache and photos."""

from typing import Any

from pitwall.settings.environment import DATA_DIR, env

_SQLITE_OPTIONS = {
    "init_command": "PRAGMA journal_mode=WAL",
    # A deferred transaction that starts to write fails at once if another has written.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}
_POSTGRESQL_OPTIONS = {
    "connect_timeout": 5,
    "pool": {"min_size": 1, "max_size": env.int("PITWALL_DATABASE_POOL", 20), "timeout": 10},
}


def _database(url: str) -> dict[str, Any]:
    default = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pitwall.sqlite3"}
    database: dict[str, Any] = env.db_url_config(url) if url else default
    given = database.get("OPTIONS", {})
    if database["ENGINE"].endswith("sqlite3"):
        return database | {"CONN_MAX_AGE": 600, "OPTIONS": _SQLITE_OPTIONS | given}
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": _POSTGRESQL_OPTIONS | given}


DATABASES = {"default": _database(env.str("DATABASE_URL", ""))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

MEDIA_ROOT = DATA_DIR / "media"  # Never served directly: each photo's view checks permission.
