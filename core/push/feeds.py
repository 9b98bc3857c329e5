"""Sending a row's state itself down a stream, where fetching it would be too slow."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Generic, Self, TypeVar

from django.db import DatabaseError, close_old_connections
from django.db.models import Model
from django.http import Http404
from django.utils import translation

from core.faults import is_outage
from core.push.hub import hub
from core.push.topics import name_of

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 5
THREADS = 2
ROWS_AT_A_TIME = 20

S = TypeVar("S")


class Feed(ABC, Generic[S]):
    """One viewer's sight of a row whose `version` rises with every change."""

    model: ClassVar[type[Model]]

    def __init__(self, pk: int) -> None:
        self.pk = pk
        self.topic = name_of(self.model._meta.label_lower, pk)
        self.language = translation.get_language()
        self.access: set[str] = set()
        """The topics that say that the viewer's access may have ended."""
        self.version = 0
        """The last that was sent."""
        self.is_over = False
        self.seconds_left = math.inf
        """Until the viewer's token expires."""

    @classmethod
    @abstractmethod
    def read(cls, feeds: Sequence[Self]) -> S:
        """What these feeds need, in a number of queries that does not grow with their rows."""

    @abstractmethod
    def look(self, shared: S) -> str:
        """Messages for what is new. Raises `Http404` if the row has gone, or is out of sight."""

    def look_alone(self) -> str:
        return self.look(self.read([self]))


AnyFeed = Feed[Any]
News = dict[AnyFeed, str]
Batch = tuple[list[AnyFeed], Future[News]]
"""The feeds of one row that asked together."""

_threads = ThreadPoolExecutor(THREADS, "push")
_open: set[AnyFeed] = set()
_asking: dict[str, tuple[list[AnyFeed], asyncio.Task[News]]] = {}
_waiting: defaultdict[type[Model], deque[Batch]] = defaultdict(deque)


@contextmanager
def swept(feed: AnyFeed) -> Iterator[None]:
    _open.add(feed)
    try:
        yield
    finally:
        _open.remove(feed)


async def look(feed: AnyFeed) -> str | None:
    """None ends the stream. Feeds of one row that ask together take one thread, and share."""
    if feed.topic not in _asking:
        _asking[feed.topic] = [], asyncio.create_task(_queue_batch(feed.topic))
    feeds, task = _asking[feed.topic]
    feeds.append(feed)
    return (await asyncio.shield(task)).get(feed)


async def sweep() -> None:
    """Find changes whose message was lost or never sent, with one query for each model."""
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if feeds := list(_open):
            try:
                hub.announce(await asyncio.wrap_future(_threads.submit(_behind, feeds)))
            except DatabaseError as error:
                logger.warning("Could not sweep the streams: %r", error)


async def _queue_batch(topic: str) -> News:
    feeds, _task = _asking.pop(topic)
    waiting, news = _waiting[feeds[0].model], Future[News]()
    news.set_running_or_notify_cancel()
    waiting.append((feeds, news))
    _threads.submit(_serve, waiting)
    return await asyncio.wrap_future(news)


@contextmanager
def _connection_returned() -> Iterator[None]:
    try:
        yield
    finally:
        close_old_connections()


@_connection_returned()
def _serve(waiting: deque[Batch]) -> None:
    """All that have waited for a thread share one reading, so a backlog is cheap to clear."""
    batches: list[Batch] = []
    with suppress(IndexError):
        while len(batches) < ROWS_AT_A_TIME:
            batches.append(waiting.popleft())
    if not (everyone := [feed for feeds, _news in batches for feed in feeds]):
        return
    shared = None
    with _failure_logged(everyone[0]):
        shared = everyone[0].read(everyone)
    for feeds, news in batches:
        news.set_result({} if shared is None else _look_together(feeds, shared))


def _look_together(feeds: list[AnyFeed], shared: object) -> News:
    news = {}
    with _failure_logged(feeds[0]):
        for feed in feeds:
            with suppress(Http404), translation.override(feed.language):
                news[feed] = feed.look(shared)
    return news


@contextmanager
def _failure_logged(feed: AnyFeed) -> Iterator[None]:
    """A viewer whose look fails connects again, and is then told why."""
    try:
        yield
    except Exception as error:
        logger.warning("The stream of %s failed", feed.topic, exc_info=not is_outage(error))


@_connection_returned()
def _behind(feeds: list[AnyFeed]) -> set[str]:
    keys = defaultdict(set)
    for feed in feeds:
        keys[feed.model].add(feed.pk)
    versions: dict[type[Model], dict[int, int]] = {
        model: dict(model._default_manager.filter(pk__in=pks).values_list("pk", "version"))
        for model, pks in keys.items()
    }
    return {feed.topic for feed in feeds if versions[feed.model].get(feed.pk) != feed.version}
