"""JSON whose shape belongs to the rules. They validate it; the API only publishes the shape."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any

from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent
from pydantic import TypeAdapter
from rest_framework import serializers


class RulesJSONField(serializers.DictField):
    def __init__(self, shapes: Iterable[TypeAdapter[Any]], **kwargs: Any) -> None:
        self.shapes = list(shapes)
        super().__init__(**kwargs)

    def __deepcopy__(self, memo: dict[Any, Any]) -> "RulesJSONField":
        """Serializers copy their fields for each request. The shapes are constant, and large."""
        kwargs = {key: value for key, value in vars(self)["_kwargs"].items() if key != "shapes"}
        return type(self)(self.shapes, **kwargs)

    def to_representation(self, value: dict[str, Any]) -> dict[str, Any]:
        return value


class RulesJSONFieldExtension(OpenApiSerializerFieldExtension):
    target_class = RulesJSONField

    def map_serializer_field(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        return publish(self.target.shapes, auto_schema.registry)


def publish(shapes: Iterable[TypeAdapter[Any]], registry: ComponentRegistry) -> dict[str, Any]:
    """A schema for any of these shapes. Their named parts become components."""
    alternatives = []
    for shape in shapes:
        schema, parts = deepcopy(_schema_of(shape))
        for name, part in parts.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name)
            registry.register_on_missing(component)
            if registry[component].schema != part:
                warn(f"Two different shapes are named {name}. Rename one.")
        alternatives.append(schema)
    return {"anyOf": alternatives}


@cache
def _schema_of(shape: TypeAdapter[Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    schema = shape.json_schema(ref_template="#/components/schemas/{model}")
    return schema, schema.pop("$defs", {})
