"""Ids in bodies and filters. One that the caller may not see is not found, as in a path."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import NumberFilter
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.current import Viewer

Visible = Callable[[Viewer], QuerySet[Any]]


class Reference(serializers.IntegerField):
    def __init__(self, visible: Visible, **options: Any) -> None:
        super().__init__(**options)
        self.visible = visible

    def to_internal_value(self, data: Any) -> Any:
        rows = self.visible(self.context["request"].user)
        return get_object_or_404(rows, pk=super().to_internal_value(data))


@extend_schema_field(int)
class ReferenceFilter(NumberFilter):
    field_class = forms.IntegerField

    def __init__(self, visible: Visible, field_name: str) -> None:
        super().__init__(field_name)
        self.visible = visible

    def filter(self, qs: QuerySet[Any], value: int | None) -> Any:
        if value is not None:
            get_object_or_404(self.visible(self.parent.request.user), pk=value)
        return super().filter(qs, value)
