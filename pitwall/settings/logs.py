"""The log, which goes to standard error."""

from django.core.exceptions import ImproperlyConfigured

from pitwall.settings.environment import env

_LEVEL = env.str("PITWALL_LOG_LEVEL", "WARNING").upper()
_FORMAT = env.str("PITWALL_LOG_FORMAT", "").lower() or "plain"
_FORMATTERS = {
    "plain": {
        "class": "pitwall.operations.logs.formats.Plain",
        "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
    },
    "json": {"class": "pitwall.operations.logs.formats.JsonLines"},
}
if _FORMAT not in _FORMATTERS:
    raise ImproperlyConfigured(f"PITWALL_LOG_FORMAT must be plain or json, not {_FORMAT!r}.")
# Celery adds two lines for every task, sweeps too, to the one with fields from `pitwall.tasks`.
_CELERY_LEVEL = "WARNING" if (_FORMAT, _LEVEL) == ("json", "INFO") else "NOTSET"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": _FORMATTERS,
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _FORMAT}},
    "root": {"handlers": ["console"], "level": _LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "pitwall": {"level": _LEVEL},  # A worker's --loglevel replaces the root's.
        "celery.app.trace": {"level": _CELERY_LEVEL},
        "celery.worker.strategy": {"level": _CELERY_LEVEL},
        # At DEBUG these print their requests, with their signatures.
        "botocore": {"level": "WARNING"},
        "boto3": {"level": "WARNING"},
        "s3transfer": {"level": "WARNING"},
    },
}
# Mail that goes to the console is no part of the log, which would hide its links.
CELERY_WORKER_REDIRECT_STDOUTS = False
