"""Races: listing them, setting them up, and typing in their results."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current import signed_in
from races import access
from races.api import requests
from races.api.fields import checked
from races.api.filters import RaceFilter
from races.api.serializers import RaceSerializer
from races.listing import for_listing
from races.models import Race
from races.services import hosting, joining, results


class RaceViewSet(viewsets.ReadOnlyModelViewSet[Race]):
    """Races played online or at a table, newest first."""

    queryset = Race.objects.none()
    serializer_class = RaceSerializer
    filterset_class = RaceFilter

    def get_queryset(self) -> QuerySet[Race]:
        return for_listing(access.visible_races(self.request.user))

    @extend_schema(request=requests.NewRaceSerializer, responses={201: RaceSerializer})
    def create(self, request: Request) -> Response:
        """Open an online race. It takes seats until it is started."""
        body = checked(requests.NewRaceSerializer, request)
        actor, data = signed_in(request), body.validated_data
        if "round" in data:
            entries = data.get("entries", [])
            race = hosting.create_round_race(actor, data["round"], body.setup(), entries)
        else:
            race = hosting.create_friendly(actor, data["game"], body.setup(), data.get("league"))
        return self._show(race, status.HTTP_201_CREATED)

    @extend_schema(request=requests.ReportSerializer, responses={201: RaceSerializer})
    @action(detail=False, methods=["post"])
    def report(self, request: Request) -> Response:
        """Type in the result of a race that was played at a table."""
        body = checked(requests.ReportSerializer, request)
        data = body.validated_data
        race = results.report_race(signed_in(request), data["round"], body.lines(), data["name"])
        return self._show(race, status.HTTP_201_CREATED)

    @extend_schema(request=requests.CorrectionSerializer)
    @action(detail=True, methods=["post"])
    def correct(self, request: Request, pk: str) -> Response:
        """Replace a typed-in result with a new revision."""
        race = self.get_object()
        body = checked(requests.CorrectionSerializer, request)
        reason = body.validated_data["reason"]
        return self._show(results.correct_report(signed_in(request), race, body.lines(), reason))

    @extend_schema(request=requests.JoinRaceSerializer)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, pk: str) -> Response:
        """Take the first free seat."""
        invitation = checked(requests.JoinRaceSerializer, request).validated_data["invitation"]
        race = get_object_or_404(Race.objects.all(), pk=pk)
        if not access.is_invited(race, invitation):
            race = self.get_object()
        joining.join_race(signed_in(request), race, invitation=invitation)
        return self._show(race)

    @extend_schema(request=requests.LeaveRaceSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """Give up a seat before the start."""
        race = self.get_object()
        seat = checked(requests.LeaveRaceSerializer, request).validated_data.get("seat")
        joining.leave_race(signed_in(request), race, seat)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=requests.StartRaceSerializer)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """Close the grid and begin the first round."""
        race = self.get_object()
        autopilot = checked(requests.StartRaceSerializer, request).validated_data["autopilot"]
        return self._show(hosting.start_race(signed_in(request), race, autopilot=autopilot))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Abandon the race. It stays in the history and scores nothing."""
        return self._show(hosting.cancel_race(signed_in(request), self.get_object()))

    def _show(self, race: Race, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=race.pk)).data, code)
