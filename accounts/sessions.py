"""Django's sessions and allauth's logins, with the two reads of every request prepared."""

from typing import Any

from allauth.account import auth_backends
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from core import prepared

FORMER_BACKEND = "allauth.account.auth_backends.AuthenticationBackend"


class SessionStore(db.SessionStore):
    """Its name salts the signature of every stored session."""

    def load(self) -> dict[str, Any]:
        stored = next(iter(_session(self.session_key)), None)
        if stored is None or stored.expire_date <= timezone.now():
            self._session_key = None
            return {}
        data = self.decode(stored.session_data)
        if data.get(BACKEND_SESSION_KEY) == FORMER_BACKEND:
            data[BACKEND_SESSION_KEY] = f"{__name__}.{AuthenticationBackend.__name__}"
        return data


class AuthenticationBackend(auth_backends.AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@prepared.Select
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@prepared.Select
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
