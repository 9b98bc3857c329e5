"""Calendar apps cannot log in, so a private league's feed has a secret in its URL."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from accounts.current import Viewer, signed_in
from accounts.languages import language_of
from accounts.models import User
from inbox import calendar_keys
from league.feeds.calendars import Subject


def feed_url(request: HttpRequest, subject: Subject) -> str:
    """For a subject that the request's user may see."""
    path = reverse(f"league:{subject._meta.model_name}_feed", args=[subject.pk])
    url = request.build_absolute_uri(path)
    if subject.league.is_public:
        code = get_language()
        return url if code == settings.LANGUAGE_CODE else f"{url}?language={code}"
    return f"{url}?key={calendar_keys.token_for(signed_in(request), path)}"


def reader(request: HttpRequest) -> Viewer:
    """Whose eyes a feed is read with. Their right to see it is checked on every fetch."""
    return calendar_keys.holder_of(request.GET.get("key", ""), request.path) or request.user


def language(request: HttpRequest, reader: Viewer) -> str | None:
    """A calendar app sends no cookie, so a public link names its language."""
    if (named := request.GET.get("language", "")) in dict(settings.LANGUAGES):
        return named
    return language_of(reader) if isinstance(reader, User) else get_language()
