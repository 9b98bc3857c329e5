"""Narrowing a list of races, for the API and the races page alike."""

from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import HttpRequest
from django_filters import CharFilter, ChoiceFilter, DateFilter
from django_filters.rest_framework.filters import BooleanFilter
from django_filters.rest_framework.filterset import FilterSet
from rest_framework.request import Request

from core.api.pagination import NewestFirst
from garage.access import visible_vehicles
from league.access import visible_drivers, visible_leagues, visible_rounds, visible_seasons
from league.api.references import VisibleFilter
from league.models.seasons import game_choices
from races.access import races_of
from races.dates import EVERY_ID, dated
from races.models import Race

FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2999, 12, 31)
DATES = [MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)]
DAY = "day of its finish, or else of its opening. Local if `league` is given, or else in UTC."


class SeatFilter(VisibleFilter):
    def narrow(self, qs: QuerySet[Any], found: Any) -> QuerySet[Any]:
        return qs.filter(pk__in=found.seats.values("race"))


class SeasonFilter(VisibleFilter):
    def narrow(self, qs: QuerySet[Any], found: Any) -> QuerySet[Any]:
        """By id, so that no other filter's index leads the search."""
        return qs.filter(pk__in=Race.objects.filter(round__season=found))


class RaceFilter(FilterSet):
    status = ChoiceFilter(choices=Race.Status.choices)
    mode = ChoiceFilter(choices=Race.Mode.choices)
    game = ChoiceFilter(choices=game_choices())
    league = VisibleFilter(visible_leagues)
    season = SeasonFilter(visible_seasons)
    round = VisibleFilter(visible_rounds)
    circuit = CharFilter(help_text="A circuit's key.")
    driver = SeatFilter(visible_drivers)
    vehicle = SeatFilter(visible_vehicles)
    since = DateFilter(method="by_day", validators=DATES, help_text=f"The earliest {DAY}")
    until = DateFilter(method="by_day", validators=DATES, help_text=f"The latest {DAY}")
    mine = BooleanFilter(method="by_seat", help_text="Whether you take part.")

    def by_seat(self, races: QuerySet[Race], name: str, mine: bool) -> QuerySet[Race]:
        own = races_of(self.request.user).values("pk")
        return races.filter(pk__in=own) if mine else races.exclude(pk__in=own)

    def by_day(self, races: QuerySet[Race], name: str, day: date) -> QuerySet[Race]:
        asked = self.form.cleaned_data
        if name == "until" and asked["since"]:
            return races  # Both ends were applied with `since`.
        league = asked["league"] and (
            visible_leagues(self.request.user).filter(pk=asked["league"]).first()
        )
        zone = ZoneInfo(league.time_zone) if league else UTC
        since = datetime.combine(asked["since"] or FIRST_DAY, time.min, zone)
        until = datetime.combine(asked["until"] or LAST_DAY, time.max, zone)
        return dated(races, since, until, _beyond_the_cursor(self.request))


def _beyond_the_cursor(request: HttpRequest | Request) -> range:
    """The ids from which the page that was asked for will be taken."""
    cursor = NewestFirst().decode_cursor(
        request if isinstance(request, Request) else Request(request)
    )
    if cursor is None or not cursor.position:
        return EVERY_ID
    position = int(cursor.position)
    return range(position + 1, EVERY_ID.stop) if cursor.reverse else range(position)
