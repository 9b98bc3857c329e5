"""A race as a program sees it, asked for or sent down a stream."""

import re
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from core.errors import Invalid
from core.push.streams import message
from play.access import acting_seat, may_read
from play.api.serializers import EventSerializer, RaceViewSerializer
from play.feeds import RaceFeed
from play.snapshots import Snapshot
from races.models import Race

EVENT_ID = re.compile(r"([0-9]{1,10})-([0-9]{1,9})")
"""The race's version, and the number of the last event in its log."""


class EventStreamRenderer(JSONRenderer):
    """Lets a client ask for a stream. Only refusals pass through it, and they are JSON."""

    media_type = "text/event-stream"

    def render(self, data: Any, media_type: Any = None, renderer_context: Any = None) -> Any:
        renderer_context["response"]["Content-Type"] = JSONRenderer.media_type
        return super().render(data)


def view_of(snapshot: Snapshot, seat: int | None) -> dict[str, Any]:
    race, match = snapshot.race, snapshot.match
    running = race.status == Race.Status.RUNNING
    shown = {
        "status": race.status,
        "version": race.version,
        "seat": seat,
        "step": match.step(seat) if running and seat is not None else None,
        "awaited": match.awaited() if running else [],
        "view": match.view(seat),
    }
    return RaceViewSerializer(shown).data


class ApiFeed(RaceFeed):
    """Sends the view, with the log's events since the message before."""

    def __init__(self, request: Request, pk: int) -> None:
        super().__init__(request, pk)
        self.resumed_at: int | None = None
        if given := request.headers.get("Last-Event-ID"):
            if not (found := EVENT_ID.fullmatch(given)):
                raise Invalid("invalid", _("Last-Event-ID must be an id from this stream."))
            self.resumed_at, self.told = map(int, found.groups())

    def describe(self, snapshot: Snapshot) -> str:
        race = snapshot.race
        seat = acting_seat(self.request.user, race, snapshot.seats)
        if race.can_be_watched:
            shown = view_of(snapshot, seat)
        else:
            shown = {"status": race.status, "version": race.version, "seat": seat}
            shown |= {"step": None, "awaited": [], "view": None}
        new = [] if self.told is None else snapshot.events_after(self.told)
        events = EventSerializer([each for each in new if may_read(each, seat)], many=True).data
        self.told = race.event_count
        return message("view", {**shown, "events": events}, f"{race.version}-{race.event_count}")
