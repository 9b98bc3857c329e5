"""Telling those who poll a race that it has not changed, as cheaply as that can be done."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from django.conf import settings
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
INSTALMENTS = 600
"""A caller may be counted ahead by this fraction of their rate limit: 10 polls of 6,000."""
SAME_POLL = (
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HOST",
    "HTTP_AUTHORIZATION",
    "HTTP_COOKIE",
    "HTTP_ACCEPT",
    "HTTP_ACCEPT_LANGUAGE",
    "HTTP_IF_MATCH",
)
"""With the tag that they hold, these make two polls the same."""
ANSWERED = "pitwall.poll"
OF_THE_BODY = ("Content-Type", "Content-Length")


@dataclass(frozen=True, slots=True)
class Poll:
    race_id: int
    version: int
    user_id: int | None
    rate_scope: str | None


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
    response["ETag"] = etag
    request.META[ANSWERED] = Poll(race_id, seen.version, request.user.pk, rate_scope)
    return response


@prepared.Select
def _version(race_id: int) -> QuerySet[Race, Any]:
    return Race.objects.filter(pk=race_id).values_list("version")


class RepeatedPollMiddleware:
    """Give a 304 to a poll that was just answered, credentials and all, while nothing changes.

    It gives no content, so whoever has lost their access in the last `TRUST_SECONDS` learns only
    that what they hold is current. Any other request, and any change, goes through every check.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response
        self.answers: dict[bytes, tuple[Poll, dict[str, str]]] = {}
        self.paid: Counter[int | bytes] = Counter()
        self.forget_at = 0.0
        self.lock = Lock()

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "GET" or "HTTP_IF_NONE_MATCH" not in request.META:
            return self.get_response(request)
        if (now := time.monotonic()) >= self.forget_at or len(self.answers) >= MOST_REMEMBERED:
            self.answers, self.paid, self.forget_at = {}, Counter(), now + TRUST_SECONDS
        answers, key = self.answers, _key(request, request.META["HTTP_IF_NONE_MATCH"])
        if known := answers.get(key):
            poll, headers = known
            is_current = _version.peek(poll.race_id) == [(poll.version,)]
            if is_current and self._within_limit(request, poll, key):
                return HttpResponseNotModified(headers=headers)
            answers.pop(key, None)
        response = self.get_response(request)
        if ANSWERED in request.META and response.status_code in (200, 304) and not response.cookies:
            headers = {name: text for name, text in response.items() if name not in OF_THE_BODY}
            answers[_key(request, headers["ETag"])] = request.META[ANSWERED], headers
        return response

    def _within_limit(self, request: HttpRequest, poll: Poll, key: bytes) -> bool:
        """Polls are counted a few at a time and in advance, which saves most trips to Redis."""
        if poll.rate_scope is None:
            return True
        payer = poll.user_id or key
        with self.lock:
            if self.paid[payer] > 0:
                self.paid[payer] -= 1
                return True
        request.user = AnonymousUser() if poll.user_id is None else User(pk=poll.user_id)
        polls = max(1, settings.RATE_LIMITS[poll.rate_scope] // INSTALMENTS)
        if rate.seconds_to_wait(poll.rate_scope, request, counts_as=polls):
            return False
        self.paid[payer] = polls - 1
        return True


def _key(request: HttpRequest, tag: str) -> bytes:
    return hashlib.sha256(repr([tag, *map(request.META.get, SAME_POLL)]).encode()).digest()
