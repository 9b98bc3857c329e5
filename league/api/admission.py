"""Who may enter a season, and its weekly calendar."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league import access
from league.api.base import VisibleRows
from league.api.entries import EntrySerializer
from league.api.references import VisibleField
from league.api.rounds import RoundSerializer
from league.api.seasons import SeasonSerializer
from league.models import Season
from league.services import invitations
from league.services.weekly import add_weekly_rounds


class EntryRulesSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = list(invitations.EntryRules.__annotations__)


class InvitationsSerializer(serializers.Serializer[Any]):
    drivers = serializers.ListField(
        child=VisibleField(access.visible_drivers), max_length=invitations.MOST_PLACES
    )


class WeeklyRoundsSerializer(serializers.Serializer[Any]):
    first_at = serializers.DateTimeField(help_text="A time without an offset is taken as UTC.")
    count = serializers.IntegerField()
    every_weeks = serializers.IntegerField(default=1)


class AdmissionViewSet(VisibleRows[Season]):
    serializer_class = SeasonSerializer
    pagination_class = None
    visible = staticmethod(access.visible_seasons)

    @extend_schema(request=EntryRulesSerializer)
    @action(["post"], detail=True, url_path="entry-rules")
    def entry_rules(self, request: Request, pk: str) -> Response:
        """Set when entries open and close, the places, and whether an invitation is needed."""
        season, rules = self.get_object(), self.read(EntryRulesSerializer)
        return self.show(invitations.set_entry_rules(self.actor, season, **rules))

    @extend_schema(request=InvitationsSerializer, responses=EntrySerializer(many=True))
    @action(["post"], detail=True)
    def invite(self, request: Request, pk: str) -> Response:
        """Invite drivers, who accept by entering."""
        season, drivers = self.get_object(), self.read(InvitationsSerializer)["drivers"]
        entries = invitations.invite_drivers(self.actor, season, drivers)
        return Response([EntrySerializer(entry).data for entry in entries])

    @extend_schema(request=WeeklyRoundsSerializer, responses={201: RoundSerializer(many=True)})
    @action(["post"], detail=True, url_path="weekly-rounds")
    def weekly_rounds(self, request: Request, pk: str) -> Response:
        """Add rounds that all start at the same time on the league's clocks."""
        season, run = self.get_object(), self.read(WeeklyRoundsSerializer)
        rounds = add_weekly_rounds(self.actor, season, **run)
        return Response([RoundSerializer(round).data for round in rounds], status.HTTP_201_CREATED)
