"""Leagues, seasons and drivers, with the routes that reach into their races and garages."""

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.api import drivers, leagues, seasons
from races.services import deleting, leaving


class LeagueViewSet(leagues.LeagueViewSet):
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it and all that it holds. A 409 if it has a result, or a race under way."""
        deleting.delete_league(self.actor, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        """Give up any office, and withdraw from its unfinished seasons. Your results stay."""
        leaving.leave_league(self.actor, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeasonViewSet(seasons.SeasonViewSet):
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it, with its rounds and entries. A 409 if it has a result, or a race under way."""
        deleting.delete_season(self.actor, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class DriverViewSet(drivers.DriverViewSet):
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete the record, with its entries and vehicles. A 409 if the driver has raced."""
        deleting.delete_driver(self.actor, self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)
