from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import status
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ReadOnlyModelViewSet

from accounts.current import signed_in
from accounts.models import User

M = TypeVar("M", bound=Model)


class ServiceViewSet(ReadOnlyModelViewSet[M]):
    """Reads from its queryset, and leaves writes to the services."""

    lookup_value_regex = r"[0-9]+"

    @property
    def actor(self) -> User:
        return signed_in(self.request)

    def read(self, shape: type[BaseSerializer[Any]], *, partial: bool = False) -> dict[str, Any]:
        body = shape(data=self.request.data, context=self.get_serializer_context(), partial=partial)
        body.is_valid(raise_exception=True)
        return dict(body.validated_data)

    def show(self, row: M, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=row.pk)).data, code)
