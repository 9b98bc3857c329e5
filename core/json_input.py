"""Reading JSON from outside, within stated limits."""

import json
import math
from typing import IO, Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.errors import Invalid, TooLarge, nul_character


def read_json(stream: IO[bytes] | HttpRequest, most_bytes: int | None = None) -> Any:
    most_bytes = most_bytes or settings.MAX_JSON_BYTES
    body = stream.read(most_bytes + 1)
    if len(body) > most_bytes:
        raise too_large(most_bytes)
    try:
        data = json.loads(body, parse_constant=_finite, parse_float=_finite)
        _check(data, settings.MAX_JSON_DEPTH)
    except RecursionError:
        message = _("JSON may be nested %(limit)d deep at most.")
        raise Invalid("too_deep", message % {"limit": settings.MAX_JSON_DEPTH}) from None
    except ValueError as error:
        message = _("That is not valid JSON: %(cause)s") % {"cause": error}
        raise Invalid("parse_error", message) from None
    return data


def too_large(most_bytes: int | None) -> TooLarge:
    limit = (most_bytes or settings.MAX_JSON_BYTES) // 1024
    return TooLarge(_("JSON may be %(limit)d KB at most.") % {"limit": limit})


def read_object(request: HttpRequest, key: str) -> dict[str, Any]:
    """The object that a page's script posts under a key."""
    body = read_json(request)
    found = body.get(key) if isinstance(body, dict) else None
    if not isinstance(found, dict):
        raise Invalid("invalid", _("This must be a JSON object."), field=key)
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _check(data: object, depth: int, field: str | None = None) -> None:
    if isinstance(data, str):
        data.encode()  # Half a surrogate pair can be neither stored nor sent back.
        if "\0" in data:
            raise nul_character(field)
    elif isinstance(data, dict | list):
        if depth == 0:
            raise RecursionError
        for inner in data:
            _check(inner, depth - 1, field)
        for key, inner in data.items() if isinstance(data, dict) else ():
            _check(inner, depth - 1, field or key)
