"""The log, which goes to standard error."""

from pitwall.settings.environment import env

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("PITWALL_LOG_LEVEL", "WARNING")},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
