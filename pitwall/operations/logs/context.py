"""What is being done, for the lines that are logged meanwhile."""

from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest

Fields = dict[str, object]

# A function, so that nothing is worked out for a request that logs nothing.
describe: ContextVar[Callable[[], Fields]] = ContextVar("describe", default=dict)


def request_fields(request: HttpRequest) -> Fields:
    """The route stands for the path, which may be a private link."""
    match = request.resolver_match
    return {
        "request_id": request.META.get("REQUEST_ID"),
        "method": request.method,
        "route": f"/{match.route}".replace("^", "").removesuffix("$") if match else None,
        "user_id": _user_id(request),
    }


def _user_id(request: HttpRequest) -> object:
    """Only if the view asked who it is: the log must cause no query."""
    user = vars(request).get("user")
    return getattr(getattr(user, "_wrapped", user), "pk", None)
