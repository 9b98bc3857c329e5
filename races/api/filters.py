from django.db.models import QuerySet
from django_filters import rest_framework as filters

from league.models.seasons import game_choices
from races.access import races_of
from races.models import Race


class RaceFilter(filters.FilterSet):
    status = filters.ChoiceFilter(choices=Race.Status.choices)
    mode = filters.ChoiceFilter(choices=Race.Mode.choices)
    game = filters.ChoiceFilter(choices=game_choices())
    league = filters.NumberFilter()
    season = filters.NumberFilter("round__season")
    round = filters.NumberFilter()
    mine = filters.BooleanFilter(method="by_seat", help_text="Whether you take part.")

    def by_seat(self, races: QuerySet[Race], name: str, mine: bool) -> QuerySet[Race]:
        own = races_of(self.request.user).values("pk")
        return races.filter(pk__in=own) if mine else races.exclude(pk__in=own)
