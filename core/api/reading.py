"""What a request sends, as a serializer has checked it. A fault is a 400."""

from typing import Any

from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

Shape = type[BaseSerializer[Any]]


def read_body(request: Request, shape: Shape) -> dict[str, Any]:
    return _read(request, shape, request.data)


def read_query(request: Request, shape: Shape) -> dict[str, Any]:
    return _read(request, shape, request.query_params)


def _read(request: Request, shape: Shape, data: object) -> dict[str, Any]:
    serializer = shape(data=data, context={"request": request})
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
