"""What is read each time that someone who follows a race finds it changed.

None of it checks access: `races.polls.answer_poll` has.
"""

from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.http import Http404

from core import prepared
from races.access import events_shown_to
from races.models import Event, Race, Seat


def followed_race(race_id: int) -> Race:
    if not (found := _race(race_id)):
        raise Http404
    return found[0]


@prepared.Select
def _race(race_id: int) -> QuerySet[Race]:
    return Race.objects.filter(pk=race_id).select_related("league")


@prepared.Select
def seats_with_vehicles(race_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(race=race_id).select_related("vehicle")


@prepared.Select
def events_after(race_id: int, round: int, seat: int | None) -> QuerySet[Event, Any]:
    """The round, seat, JSON text and secrecy of each later event that a seat may see."""
    events = Event.objects.filter(events_shown_to(seat), race=race_id, round__gt=round)
    return events.values_list("round", "seat", Cast("data", TextField()), "is_secret")
