"""For servers that tests start: as in use, but a password takes no time to check."""

from pitwall.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
