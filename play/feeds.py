"""A race as it is sent down a stream, to its page or to a program."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self

from django.http import Http404, HttpRequest
from django.utils import timezone

from accounts.credentials import Credential, credential_of, still_valid
from accounts.current import account_behind
from core.push.feeds import Feed
from core.push.streams import message
from core.push.topics import access_topics
from play.snapshots import Memory, Snapshot
from races.access import may_see
from races.models import Race


class Reading(NamedTuple):
    snapshots: dict[int, Snapshot]
    valid: set[Credential]


class RaceFeed(Feed[Reading]):
    """Who is asking, and what they may see, are checked again before each message."""

    model = Race

    def __init__(self, request: HttpRequest, pk: int) -> None:
        super().__init__(pk)
        self.request = request
        self.account_id = account_behind(request.user).pk
        self.credential = credential_of(request)
        self.told: int | None = None
        """The number of the last event of the log that it has."""
        if expiry := getattr(getattr(request, "auth", None), "expires_at", None):
            self.seconds_left = (expiry - timezone.now()).total_seconds()

    @property
    def is_first(self) -> bool:
        """Its request has only just been authenticated."""
        return not self.access

    @classmethod
    def read(cls, feeds: Sequence[Self]) -> Reading:
        held = [feed.credential for feed in feeds if feed.credential and not feed.is_first]
        told: dict[int, int | None] = dict.fromkeys(feed.pk for feed in feeds)
        for feed in feeds:
            if feed.told:
                told[feed.pk] = min(feed.told, told[feed.pk] or feed.told)
        return Reading(Snapshot.of_each(told), still_valid(held))

    def look(self, shared: Reading) -> str:
        if (snapshot := shared.snapshots.get(self.pk)) is None:
            raise Http404
        race = snapshot.race
        is_known = self.is_first or self.credential is None or self.credential in shared.valid
        if not (is_known and may_see(self.request.user, race)):
            raise Http404
        news = "" if race.version == self.version else self.describe(snapshot)
        if self.is_first:
            self.access = access_topics(user_id=self.account_id, league_id=race.league_id)
            self.access.add("access")
        self.version, self.is_over = race.version, not race.is_live
        return news

    @abstractmethod
    def describe(self, snapshot: Snapshot) -> str: ...


class PageFeed(RaceFeed):
    """Sends what live.js shows, without the regions that it has already."""

    def __init__(self, request: HttpRequest, pk: int) -> None:
        super().__init__(request, pk)
        seen = request.headers.get("Last-Event-ID", "")
        self.version = int(seen) if seen.isdecimal() and len(seen) < 12 else 0
        self.sent: dict[str, int] = {}
        self.memory = Memory()

    def describe(self, snapshot: Snapshot) -> str:
        # A real token would differ each time. live.js fills it in as a form is sent.
        context = snapshot.context(self.request) | {"csrf_token": "-"}
        # Each first message is drawn alone, so a crowd would keep thousands of copies.
        state = snapshot.page_state(
            self.request, context, Memory() if self.is_first else self.memory
        )
        self.told = self.memory.log.told
        regions, before = state["regions"], self.sent
        self.sent = {name: hash(html) for name, html in regions.items()}
        changed = {name: regions[name] for name in regions if self.sent[name] != before.get(name)}
        return message("race", state | {"regions": changed}, snapshot.race.version)
