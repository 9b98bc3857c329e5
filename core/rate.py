"""Rate limits, counted in fixed windows of a minute."""

import time
from typing import cast

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from core.cache import MemoryCache, SharedCache

WINDOW_SECONDS = 60


def seconds_to_wait(scope: str, request: HttpRequest, counts_as: int = 1) -> int:
    """Count a request against one of `settings.RATE_LIMITS`. Returns 0 while it is within it."""
    caller = request.user.pk or BaseThrottle().get_ident(cast(Request, request))
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    counters = cast("MemoryCache | SharedCache", cache)
    count = counters.count(f"rate:{scope}:{caller}:{window}", 2 * WINDOW_SECONDS, counts_as)
    return WINDOW_SECONDS - elapsed if count > settings.RATE_LIMITS[scope] else 0
