"""JSON whose shape belongs to the rules. They validate it; the API only publishes the shape."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.plumbing import ResolvedComponent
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
        alternatives = []
        for shape in self.target.shapes:
            schema = shape.json_schema(ref_template="#/components/schemas/{model}")
            for name, definition in schema.pop("$defs", {}).items():
                component = ResolvedComponent(name, ResolvedComponent.SCHEMA, definition, name)
                auto_schema.registry.register_on_missing(component)
            alternatives.append(schema)
        return {"anyOf": alternatives}
