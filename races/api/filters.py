from django.db.models import QuerySet
from django_filters import ChoiceFilter
from django_filters.rest_framework.filters import BooleanFilter
from django_filters.rest_framework.filterset import FilterSet

from league.access import visible_leagues, visible_rounds, visible_seasons
from league.api.references import VisibleFilter
from league.models.seasons import game_choices
from races.access import races_of
from races.models import Race


class RaceFilter(FilterSet):
    status = ChoiceFilter(choices=Race.Status.choices)
    mode = ChoiceFilter(choices=Race.Mode.choices)
    game = ChoiceFilter(choices=game_choices())
    league = VisibleFilter(visible_leagues)
    season = VisibleFilter(visible_seasons, "round__season")
    round = VisibleFilter(visible_rounds)
    mine = BooleanFilter(method="by_seat", help_text="Whether you take part.")

    def by_seat(self, races: QuerySet[Race], name: str, mine: bool) -> QuerySet[Race]:
        own = races_of(self.request.user).values("pk")
        return races.filter(pk__in=own) if mine else races.exclude(pk__in=own)
