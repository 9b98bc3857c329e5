from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.current import signed_in
from inbox.calendar_keys import revoke_calendar_links
from league import access
from league.feeds.calendars import Subject
from league.feeds.links import feed_url


class FeedSerializer(serializers.Serializer[Any]):
    url = serializers.URLField(help_text="iCalendar. In a private league it is your own secret.")


class FeedViewSet(GenericViewSet[Any]):
    serializer_class = FeedSerializer

    @action(detail=False, url_path="seasons/(?P<id>[0-9]+)")
    def season(self, request: Request, id: str) -> Response:
        """Where a calendar app can fetch a season's rounds."""
        return self._link(get_object_or_404(access.visible_seasons(request.user), pk=id))

    @action(detail=False, url_path="drivers/(?P<id>[0-9]+)")
    def driver(self, request: Request, id: str) -> Response:
        """Where a calendar app can fetch a driver's rounds."""
        return self._link(get_object_or_404(access.visible_drivers(request.user), pk=id))

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def revoke(self, request: Request) -> Response:
        """Stop all your links to private calendars from working."""
        revoke_calendar_links(signed_in(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _link(self, subject: Subject) -> Response:
        url = feed_url(self.request, subject)
        return Response({"url": url}, headers={"Cache-Control": "no-store"})
