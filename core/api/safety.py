"""Which requests change nothing, and so are open to a read-only token."""

from collections.abc import Callable
from typing import Any, TypeVar

from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

Handler = TypeVar("Handler", bound=Callable[..., Any])


def changes_nothing(handler: Handler) -> Handler:
    """Mark a handler that is a POST only because its question needs a body."""
    vars(handler)["changes_nothing"] = True
    return handler


def is_safe(request: Request) -> bool:
    view = (request.parser_context or {}).get("view")
    handler = getattr(view, str(request.method).lower(), None)
    return request.method in SAFE_METHODS or hasattr(handler, "changes_nothing")
