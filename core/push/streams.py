"""A response of server-sent events, which waits with no thread and no database connection."""

import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from pydantic_core import to_json

from core.errors import Throttled, Unavailable
from core.push import feeds
from core.push.feeds import AnyFeed
from core.push.hub import hub
from core.push.tickets import Ticket, arrival_of, tickets_of

HEARTBEAT_SECONDS = 20
LIFETIME_SECONDS = (1500, 2100)
"""Between these, so that streams which began together do not end together."""
VISITORS_SHARE = 0.75
"""Of a process's streams, how many those without an account may hold."""

CONTENT_TYPE = "text/event-stream; charset=utf-8"
HEADERS = {"Cache-Control": "private, no-store, no-transform", "X-Accel-Buffering": "no"}
HEARTBEAT = ": heartbeat\n\n"

_held: Counter[int | None] = Counter()
"""The open streams of each account."""


def message(event: str, data: object, event_id: object = None) -> str:
    head = "" if event_id is None else f"id: {event_id}\n"
    text = to_json(data).decode()
    # Some clients take these for the end of a line.
    for character in "\x85\u2028\u2029":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return f"{head}event: {event}\ndata: {text}\n\n"


LAPSED = message("lapsed", {})


@require_safe
def page_stream(request: HttpRequest, feed: AnyFeed | None = None) -> HttpResponseBase:
    """What a page listens to: which topics of its regions have changed, and its feed."""
    tickets = tickets_of(request)
    first = message("ready", {"viewer": request.user.pk}) + (feed.look_alone() if feed else "")
    if any(ticket.has_lapsed() for ticket in tickets):
        return HttpResponse(first + LAPSED, CONTENT_TYPE, headers=HEADERS)
    missed = [hub.changed_since(ticket.issued_at, ticket.topics) for ticket in tickets]
    first += _changed(set().union(*missed))
    return respond(request, request.user.pk, first, feed, tickets)


def respond(
    request: HttpRequest,
    account_id: int | None,
    first: str,
    feed: AnyFeed | None,
    tickets: Sequence[Ticket] = (),
) -> HttpResponseBase:
    """With `?once`, only the first messages: for those who cannot keep a stream open."""
    is_empty = not tickets and (feed is None or feed.is_over)
    if is_empty or "once" in request.GET or request.method == "HEAD":
        return HttpResponse(first, CONTENT_TYPE, headers=HEADERS)
    _require_room(account_id)
    messages = _messages(account_id, first, feed, tickets, arrival_of(request))
    return StreamingHttpResponse(messages, CONTENT_TYPE, headers=HEADERS)


def _require_room(account_id: int | None) -> None:
    if account_id is not None and _held[account_id] >= settings.MAX_STREAMS_EACH:
        sentence = _("An account may have %(limit)d streams open at most. Close one first.")
        raise Throttled(sentence % {"limit": settings.MAX_STREAMS_EACH})
    room = settings.MAX_STREAMS * (VISITORS_SHARE if account_id is None else 1)
    if _held.total() >= room:
        raise Unavailable(_("The site is busy. Try again in a moment."))


async def _messages(
    account_id: int | None,
    first: str,
    feed: AnyFeed | None,
    tickets: Sequence[Ticket],
    since: float,
) -> AsyncIterator[str]:
    followed = {topic for ticket in tickets for topic in ticket.topics}
    lapsing = {topic for ticket in tickets for topic in ticket.access}
    fed = {feed.topic, *feed.access} if feed else set()
    lifetime = random.uniform(*LIFETIME_SECONDS)
    end = time.monotonic() + (min(lifetime, feed.seconds_left) if feed else lifetime)
    with ExitStack() as stack:
        stack.enter_context(_counted(account_id))
        listener = stack.enter_context(hub.listen(followed | lapsing | fed, since))
        if feed:
            stack.enter_context(feeds.swept(feed))
        yield first
        del first
        while (left := end - time.monotonic()) > 0:
            heard = await listener.wait(min(HEARTBEAT_SECONDS, left))
            if heard & lapsing:
                yield LAPSED
                return
            news = await feeds.look(feed) if feed and heard & fed else ""
            if news is None:
                return
            yield news + _changed(heard & followed) or HEARTBEAT
            del news
            if feed and feed.is_over:
                return


def _changed(topics: set[str]) -> str:
    return message("changed", sorted(topics)) if topics else ""


@contextmanager
def _counted(account_id: int | None) -> Iterator[None]:
    _held[account_id] += 1
    try:
        yield
    finally:
        _held[account_id] -= 1
        if not _held[account_id]:
            del _held[account_id]
