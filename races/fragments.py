"""HTML that a process remembers, because most of a race's page survives each move.

The key is a digest of all that a fragment is made from, so none goes stale, and none reaches a
caller who does not already hold what it shows. Working it out is the price of every use, so pass
the few plain facts that a fragment needs.
"""

import hashlib
import pickle
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from io import BytesIO
from typing import Any, ParamSpec, TypeVar, cast

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

MOST_REMEMBERED = 6000
INSIDE = SafeString("<!-- inside -->")
"""Escaped text cannot contain it."""


def remembered(render: Callable[P, T]) -> Callable[P, T]:
    """For a function of nothing but its arguments, which must be plain data, and the language.

    Callers share what it returns, so they must not change that.
    """

    @wraps(render)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        if settings.DEBUG:  # Templates may be being edited.
            return render(*args, **kwargs)
        slot = _slot(render, _digest(args, kwargs, get_language()))
        if not slot:
            slot.append(render(*args, **kwargs))
        return cast(T, slot[0])

    return recall


def rendered(template: str, **context: Any) -> SafeString:
    """Without white space round it, so that a page can hide a region with nothing to show."""
    return SafeString(render_to_string(template, context).strip())


fragment = remembered(rendered)


def framed(template: str, parts: Iterable[str], **context: Any) -> SafeString:
    """A fragment with safe HTML as its `{{ inside }}`. It is remembered while that changes."""
    frame = fragment(template, **context, inside=INSIDE)
    return SafeString(frame.replace(INSIDE, "\n".join(parts)))


@lru_cache(maxsize=MOST_REMEMBERED)
def _slot(_render: object, _digest: bytes) -> list[Any]:
    return []


def _digest(*facts: object) -> bytes:
    pickler = pickle.Pickler(written := BytesIO())
    pickler.fast = True  # Otherwise equal facts would differ by which of them are one object.
    pickler.dump(facts)
    return hashlib.sha256(written.getvalue()).digest()
