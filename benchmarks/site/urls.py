"""The baselines. They come first, so that finding their routes costs them next to nothing."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchmarks.site.models import Row
from pitwall import urls


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse()


class LockAndInsert(APIView):
    def post(self, request: Request) -> Response:
        with transaction.atomic():
            Row.objects.select_for_update().get(pk=1)
            Row.objects.create()
        return Response(status=201)


urlpatterns = [
    path("empty/", empty),
    path("api/lock-and-insert/", LockAndInsert.as_view()),
    *urls.urlpatterns,
]
