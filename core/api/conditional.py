"""Conditional GETs. An answer may be kept by its caller alone, who must ask before reusing it."""

from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.http import ConditionalGetMiddleware
from django.utils.cache import patch_vary_headers

from core.middleware import is_api


class ConditionalApiMiddleware(ConditionalGetMiddleware):
    """Tag the API's answers by their content, unless a view has tagged its own."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if not is_api(request):
            return response
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["Authorization", "Cookie"])
        if response.status_code != 200:
            return response
        return super().process_response(request, response)
