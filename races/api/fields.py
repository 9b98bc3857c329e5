from typing import Any

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request

from league.access import visible_leagues


class VisibleField(serializers.PrimaryKeyRelatedField[Any]):
    def __init__(self, model: type[Model], league_path: str, **kwargs: Any) -> None:
        self.league_path = league_path
        pk_field = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
        super().__init__(queryset=model._default_manager.all(), pk_field=pk_field, **kwargs)

    def get_queryset(self) -> QuerySet[Any]:
        leagues = visible_leagues(self.context["request"].user)
        return super().get_queryset().filter(**{f"{self.league_path}__in": leagues})


def checked(kind: Any, request: Request) -> Any:
    body = kind(data=request.data, context={"request": request})
    body.is_valid(raise_exception=True)
    return body
