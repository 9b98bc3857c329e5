"""Telling those who poll a race that it has not changed, as cheaply as that can be done."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from accounts.models import User
from core import prepared, rate
from core.middleware import Handler
from races.access import Glance, glance
from races.models import Race

TRUST_SECONDS = 15
MOST_REMEMBERED = 10_000
SAME_POLL = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_AUTHORIZATION",
    "HTTP_COOKIE",
    "HTTP_ACCEPT",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_IF_MATCH",
    "HTTP_IF_NONE_MATCH",
)


@dataclass(frozen=True, slots=True)
class Poll:
    race_id: int
    version: int
    user_id: int | None
    rate_scope: str | None


class Unchanged(HttpResponseNotModified):
    def __init__(self, poll: Poll) -> None:
        super().__init__()
        self.poll = poll


def answer_poll(
    request: HttpRequest,
    race_id: int,
    build: Callable[[Glance], HttpResponse],
    rate_scope: str | None = None,
) -> HttpResponse:
    """Answer with `build`, unless the caller has this version already. That takes one query."""
    seen = glance(request.user, race_id)
    if seen is None:
        raise Http404("No Race matches the given query.")
    etag = f'"{seen.version}-{request.user.pk}-{seen.seat}-{seen.runs:d}-{get_language()}"'
    response = get_conditional_response(request, etag=etag) or build(seen)
    if response.status_code == Unchanged.status_code:
        response = Unchanged(Poll(race_id, seen.version, request.user.pk, rate_scope))
    response["ETag"] = etag
    return response


@prepared.Select
def _version(race_id: int) -> QuerySet[Race, Any]:
    return Race.objects.filter(pk=race_id).values_list("version")


class RepeatedPollMiddleware:
    """Repeat a 304 to the very same request, credentials and all, while the race is unchanged.

    It gives no content, so whoever has lost their access in the last `TRUST_SECONDS` learns only
    that what they hold is current. Any other request, and any change, goes through every check.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.answers: dict[bytes, tuple[Poll, dict[str, str]]] = {}
        self.forget_at = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or "HTTP_IF_NONE_MATCH" not in request.META:
            return self.get_response(request)
        if (now := time.monotonic()) >= self.forget_at or len(self.answers) >= MOST_REMEMBERED:
            self.answers, self.forget_at = {}, now + TRUST_SECONDS
        answers = self.answers
        key = hashlib.sha256(repr([request.META.get(name) for name in SAME_POLL]).encode()).digest()
        if key in answers:
            poll, headers = answers[key]
            if _still_stands(request, poll):
                return HttpResponseNotModified(headers=headers)
        response = self.get_response(request)
        if isinstance(response, Unchanged) and not response.cookies:
            answers[key] = response.poll, dict(response.headers)
        return response


def _still_stands(request: HttpRequest, poll: Poll) -> bool:
    if _version(poll.race_id) != [(poll.version,)]:
        return False
    request.user = AnonymousUser() if poll.user_id is None else User(pk=poll.user_id)
    return not (poll.rate_scope and rate.seconds_to_wait(poll.rate_scope, request))
