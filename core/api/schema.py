from typing import Any

from drf_spectacular import openapi

from core.api.errors import ErrorSerializer


class AutoSchema(openapi.AutoSchema):
    """Adds the error shape to every operation."""

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        responses = super()._get_response_bodies(direction)
        error = self._get_response_for_code(  # type: ignore[no-untyped-call]
            ErrorSerializer, "4XX", direction=direction
        )
        return {**responses, "4XX": error | {"description": "Refused, with the reason."}}
