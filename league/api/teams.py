from django_filters import rest_framework as filters
from rest_framework import serializers

from core.api.pagination import OldestFirst
from league import access
from league.api.base import Creates, Edits, Removes, VisibleViewSet
from league.api.references import VisibleField, VisibleFilter
from league.models import Signing, Team
from league.services import teams
from league.services.rounds import MOST_ROUNDS


class TeamSerializer(serializers.Serializer[Team]):
    id = serializers.IntegerField(read_only=True)
    season = VisibleField(access.visible_seasons)
    name = serializers.CharField(max_length=60)


class TeamEditSerializer(TeamSerializer):
    season = VisibleField(access.visible_seasons, read_only=True)


class TeamFilter(filters.FilterSet):
    season = VisibleFilter(access.visible_seasons)


class TeamViewSet(Creates, Edits, Removes, VisibleViewSet[Team]):
    """A season's teams. Drivers join them by signings, and their table is in the standings."""

    serializer_class = TeamSerializer
    edit_serializer = TeamEditSerializer
    filterset_class = TeamFilter
    pagination_class = OldestFirst
    visible = staticmethod(access.visible_teams)
    create_with = staticmethod(teams.add_team)
    edit_with = staticmethod(teams.rename_team)
    remove_with = staticmethod(teams.remove_team)


class SigningSerializer(serializers.Serializer[Signing]):
    id = serializers.IntegerField(read_only=True)
    entry = VisibleField(access.visible_entries)
    team = VisibleField(access.visible_teams, allow_null=True, help_text="Null to leave a team.")
    from_round = serializers.IntegerField(
        min_value=1, max_value=MOST_ROUNDS, default=1, help_text="A round's number."
    )


class SigningFilter(filters.FilterSet):
    season = VisibleFilter(access.visible_seasons, "entry__season")
    team = VisibleFilter(access.visible_teams)
    entry = VisibleFilter(access.visible_entries)


class SigningViewSet(Creates, VisibleViewSet[Signing]):
    """Who scores for which team. A new signing replaces the entry's from that round on."""

    serializer_class = SigningSerializer
    filterset_class = SigningFilter
    pagination_class = OldestFirst
    visible = staticmethod(access.visible_signings)
    create_with = staticmethod(teams.sign)
