"""The secret key, host names and HTTPS."""

from pitwall import secret_key
from pitwall.settings.environment import DATA_DIR, env

SECRET_KEY = env.str("PITWALL_SECRET_KEY", "") or secret_key.load_or_create(DATA_DIR / "secret_key")
DEBUG = env.bool("PITWALL_DEBUG", False)
ALLOWED_HOSTS = env.list("PITWALL_ALLOWED_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])

# How many reverse proxies stand in front. They must terminate HTTPS and set X-Forwarded-*.
TRUSTED_PROXIES = env.int("PITWALL_TRUSTED_PROXIES", 0)
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
