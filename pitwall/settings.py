"""Settings, read from the environment. docs/operating.md lists the variables."""

from pathlib import Path

import django_stubs_ext
import environ

from pitwall import secret_key, site_url

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(env.str("PITWALL_DATA_DIR", "") or "data").expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = env.str("PITWALL_SECRET_KEY", "") or secret_key.load_or_create(DATA_DIR / "secret_key")
DEBUG = env.bool("PITWALL_DEBUG", False)
ALLOWED_HOSTS = env.list("PITWALL_ALLOWED_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])
SERVER_THREADS = env.int("PITWALL_THREADS", 8)

# How many reverse proxies stand in front. They must terminate HTTPS and set X-Forwarded-*.
TRUSTED_PROXIES = env.int("PITWALL_TRUSTED_PROXIES", 0)
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

INSTALLED_APPS = [
    "pitwall",
    "history",
    "races",
    "garage",
    "league",
    "inbox",
    "accounts",
    "core",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.middleware.ApiErrorMiddleware",
    "core.api.conditional.ConditionalApiMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "core.middleware.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "core.middleware.ProblemMiddleware",
]

ROOT_URLCONF = "pitwall.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, beside it in a checkout.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "core.forms.Renderer"

# Storage

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "pitwall.sqlite3",
        "CONN_MAX_AGE": 600,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            # A deferred transaction that starts to write fails at once if another has written.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "media"  # Never served directly: each photo's view checks permission.

# People

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm", "login": "accounts.forms.LoginForm"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 3
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Pitwall] "
ALLAUTH_TRUSTED_PROXY_COUNT = TRUSTED_PROXIES

vars().update(env.email_url("EMAIL_URL", default="consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("PITWALL_FROM_EMAIL", "pitwall@localhost")
REMINDER_MAIL_SECONDS = env.int("PITWALL_REMINDER_MAIL_SECONDS", 120)
# Where links in mail lead. Unless it is given, `serve` puts in the port that it listens on.
SITE_URL = env.str("PITWALL_SITE_URL", "").rstrip("/") or site_url.guess(
    ALLOWED_HOSTS, 8000, is_proxied=bool(TRUSTED_PROXIES)
)

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
FORMAT_MODULE_PATH = "pitwall.formats"
TIME_ZONE = "UTC"

# Limits

MAX_TOKENS = 50
MAX_PATH_LENGTH = 2000
MAX_JSON_BYTES = 256 * 1024
MAX_JSON_DEPTH = 32
MAX_UPLOAD_BYTES = 400 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 30
RATE_LIMITS = {  # Requests a minute, for each account or, without one, each address.
    "api": env.int("PITWALL_API_RATE", 6000),
    "adjudicator": env.int("PITWALL_ADJUDICATOR_RATE", 600),
    "forms": env.int("PITWALL_FORM_RATE", 1200),
    "credentials": env.int("PITWALL_CREDENTIALS_RATE", 120),
}
WRONG_PASSWORD_SECONDS = 300
# allauth's own limits for an address are too low for a club that shares one on a race night.
_PER_ADDRESS = f"{RATE_LIMITS['credentials']}/m/ip"
ACCOUNT_RATE_LIMITS = {
    "signup": _PER_ADDRESS,
    "login": _PER_ADDRESS,
    "login_failed": f"{_PER_ADDRESS},10/{WRONG_PASSWORD_SECONDS}s/key",
    "reset_password": f"{_PER_ADDRESS},5/m/key",
    "reset_password_from_key": _PER_ADDRESS,
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "core.api.pagination.NewestFirst",
    "DEFAULT_THROTTLE_CLASSES": ["core.api.throttling.ApiThrottle"],
    "DEFAULT_SCHEMA_CLASS": "core.api.schema.AutoSchema",
    "EXCEPTION_HANDLER": "core.api.errors.handle_exception",
    "NUM_PROXIES": TRUSTED_PROXIES,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pitwall API",
    "DESCRIPTION": "Leagues, vehicles, races and standings. Public leagues need no login.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Without the default hook, enums stay inline, where their names cannot collide.
    "POSTPROCESSING_HOOKS": ["pitwall.api_examples.add_examples"],
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "filter": True},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# Queue. The database is the truth: a message is only a nudge, and the sweeps find what was missed.

REDIS_URL = env.str("REDIS_URL", "")
EMBEDDED_WORKER = not REDIS_URL
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
# Photos, mail and debriefs queue apart, so that none stands in front of a race's turn.
CELERY_TASK_QUEUES = {
    name: {"routing_key": name} for name in ["celery", "photos", "mail", "debriefs"]
}
CELERY_TASK_ROUTES = {
    "garage.tasks.*": {"queue": "photos"},
    "inbox.tasks.send_mail": {"queue": "mail"},
    "history.tasks.work_out_debrief": {"queue": "debriefs"},
}
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
SWEEP_SECONDS = env.float("PITWALL_SWEEP_SECONDS", 5.0)
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in [
        "races.tasks.sweep",
        "races.tasks.remind",
        "garage.tasks.sweep",
        "league.tasks.sweep",
        "inbox.tasks.sweep",
        "history.tasks.sweep",
    ]
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("PITWALL_LOG_LEVEL", "WARNING")},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
