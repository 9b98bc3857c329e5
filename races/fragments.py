"""HTML that a process remembers, because most of a race's page survives each move.

The key is a digest of all that a fragment is made from, so none goes stale, and none reaches a
caller who does not already hold what it shows.
"""

import hashlib
import pickle
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

P = ParamSpec("P")
T = TypeVar("T")

_memory = LocMemCache("fragments", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 6000}})


def remembered(render: Callable[P, T]) -> Callable[P, T]:
    """For a function of nothing but its arguments, which must be plain data, and the language."""

    @wraps(render)
    def recall(*args: P.args, **kwargs: P.kwargs) -> T:
        if settings.DEBUG:  # Templates may be being edited.
            return render(*args, **kwargs)
        made_from = pickle.dumps((recall, args, kwargs, get_language()))
        key = hashlib.sha256(made_from).hexdigest()
        if (html := _memory.get(key)) is None:
            _memory.set(key, html := render(*args, **kwargs))
        return cast(T, html)

    return recall


@remembered
def fragment(template: str, **context: Any) -> SafeString:
    """A template that sees only this context, without the white space round it."""
    return SafeString(render_to_string(template, context).strip())
