"""Every write to an account."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import events
from accounts.models import SiteSettings, Token, User
from core.errors import Conflict, Forbidden, Invalid
from core.events import emit
from core.locks import lock_all, lock_name


@dataclass(frozen=True)
class IssuedToken:
    token: Token
    secret: str


INVITATION_CHECKS: list[Callable[[str], bool]] = []
"""Each says whether a code lets someone sign up. The packages that issue codes add to it."""


def may_sign_up(invitation: str) -> bool:
    is_open = SiteSettings.current().sign_up == SiteSettings.SignUp.ANYONE
    return is_open or bool(invitation and any(check(invitation) for check in INVITATION_CHECKS))


def sign_up(username: str, email: str, password: str, invitation: str = "") -> User:
    """Create an account from what `SignupForm` has validated."""
    if not may_sign_up(invitation):
        raise Forbidden(_("Sign-up is closed. Ask your club's organiser or the site's host."))
    hashed = make_password(password)  # Slow by design, so it is done before taking the lock.
    username = User.normalize_username(username)
    with transaction.atomic():
        lock_name("sign-up")
        if User.objects.filter(username__folded=username).exists():
            raise Conflict("taken", _("That username is taken."), field="username")
        if EmailAddress.objects.is_verified(email):
            raise Conflict("taken", _("That address already has an account."), field="email")
        user = User.objects.create(
            username=username, email=email, password=hashed, last_language=get_language() or ""
        )
        EmailAddress.objects.create(user=user, email=email, primary=True)
        emit(events.SignedUp(user, user))
    return user


def set_password(user: User, password: str) -> None:
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        emit(events.PasswordSet(user, user))
        revoke_access(user, user)


@transaction.atomic
def revoke_access(actor: User | None, user: User) -> None:
    """End all the account's sessions, tokens and calendar links. The caller checks permission."""
    lock_all(User.objects.filter(pk=user.pk))
    user.tokens.all().delete()
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
    emit(events.AccessRevoked(actor, user))


def check_language(language: str) -> None:
    """An empty one leaves the choice to the browser."""
    offered = dict(settings.LANGUAGES)
    if language and language not in offered:
        message = _("Choose one of these languages: %(codes)s.") % {"codes": ", ".join(offered)}
        raise Invalid("invalid", message, field="language")


@transaction.atomic
def choose_language(user: User, language: str) -> None:
    check_language(language)
    user.language = language
    user.save(update_fields=["language"])
    emit(events.LanguageChosen(user, user, language))


@transaction.atomic
def share_profile(actor: User, person: User, *, is_shared: bool) -> None:
    if actor != person:
        raise Forbidden(_("Only its owner can do that."))
    person.is_profile_shared = is_shared
    person.save(update_fields=["is_profile_shared"])
    emit(events.ProfileShared(actor, person, is_shared))


def note_language(user: User) -> None:
    """Remember the active language. Writing only a change keeps reads from becoming writes."""
    if user.last_language != (language := get_language()):
        User.objects.filter(pk=user.pk).update(last_language=language)


def leagues_for_token(user: User) -> QuerySet[Any]:
    leagues: QuerySet[Any] = import_string(settings.TOKEN_LEAGUES)(user)
    return leagues


@transaction.atomic
def issue_token(
    user: User,
    name: str,
    *,
    read_only: bool = False,
    league_id: int | None = None,
    expires_at: datetime | None = None,
) -> IssuedToken:
    lock_all(User.objects.filter(pk=user.pk))
    if league_id is not None and not leagues_for_token(user).filter(pk=league_id).exists():
        message = _("Choose a league in which you drive or hold an office.")
        raise Invalid("invalid", message, field="league")
    _check_expiry(user, expires_at)
    if user.tokens.count() >= settings.MAX_TOKENS:
        message = _("An account may have %(limit)d tokens at most. Revoke one first.")
        raise Conflict("too_many_tokens", message % {"limit": settings.MAX_TOKENS})
    secret = f"pitwall_{secrets.token_urlsafe(32)}"
    token = user.tokens.create(
        name=name,
        read_only=read_only,
        league_id=league_id,
        expires_at=expires_at,
        digest=_digest(secret),
    )
    emit(events.TokenIssued(user, token, read_only))
    return IssuedToken(token, secret)


def _check_expiry(user: User, expires_at: datetime | None) -> None:
    if expires_at and expires_at <= timezone.now():
        raise Invalid("invalid", _("Choose a time in the future."), field="expires_at")
    latest = user.acting_token and user.acting_token.expires_at
    if latest and (expires_at is None or expires_at > latest):
        raise Forbidden(_("A token cannot make another that outlasts it."))


@transaction.atomic
def revoke_token(user: User, token: Token) -> None:
    if token.user_id != user.pk:
        raise Forbidden(_("Only its owner may revoke a token."))
    emit(events.TokenRevoked(user, token))
    token.delete()


def use_token(secret: str) -> Token | None:
    """The live token with this secret. Noting only the day keeps reads from becoming writes."""
    token = next(iter(Token.objects.select_related("user").filter(digest=_digest(secret))), None)
    if token is None or token.has_expired or not token.user.is_active:
        return None
    token.user.acting_token = token
    today = timezone.now().date()
    if token.last_used_on != today:
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash without salt is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
