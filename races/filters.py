"""Narrowing a list of races, for the API and the races page alike."""

from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q, QuerySet
from django_filters import CharFilter, ChoiceFilter, DateFilter
from django_filters.rest_framework.filters import BooleanFilter
from django_filters.rest_framework.filterset import FilterSet

from garage.access import visible_vehicles
from league.access import visible_drivers, visible_leagues, visible_rounds, visible_seasons
from league.api.references import VisibleFilter
from league.models.seasons import game_choices
from races.access import races_of
from races.models import Race

DATES = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))]
DAY = "day of its finish, or else of its opening. Local if `league` is given, or else in UTC."


class SeatFilter(VisibleFilter):
    def narrow(self, qs: QuerySet[Any], found: Any) -> QuerySet[Any]:
        return qs.filter(pk__in=found.seats.values("race"))


class RaceFilter(FilterSet):
    status = ChoiceFilter(choices=Race.Status.choices)
    mode = ChoiceFilter(choices=Race.Mode.choices)
    game = ChoiceFilter(choices=game_choices())
    league = VisibleFilter(visible_leagues)
    season = VisibleFilter(visible_seasons, "round__season")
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
        leagues = visible_leagues(self.request.user)
        league = leagues.filter(pk=self.form.cleaned_data.get("league")).first()
        lookup, edge = ("gte", time.min) if name == "since" else ("lte", time.max)
        moment = datetime.combine(day, edge, ZoneInfo(league.time_zone) if league else UTC)
        unfinished = Q(finished_at=None, **{f"created_at__{lookup}": moment})
        return races.filter(Q(**{f"finished_at__{lookup}": moment}) | unfinished)
