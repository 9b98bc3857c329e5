"""`/healthz` and `/readyz`."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse

from core.middleware import Handler
from pitwall.operations import dependencies


def health() -> HttpResponse:
    return JsonResponse({"status": "ok"})


def readiness() -> HttpResponse:
    """Only the database decides: without Redis or the photos, races still take their turns."""
    states = dependencies.states()
    if not states["database"].is_sound:
        return JsonResponse({"status": "unready", **states}, status=503)
    is_whole = all(state.is_sound for state in states.values())
    return JsonResponse({"status": "ok" if is_whole else "degraded", **states})


PROBES = {"/healthz": health, "/readyz": readiness}


class ProbeMiddleware:
    """Answer before the host is checked or HTTPS required: a probe asks an IP over plain HTTP."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        probe = PROBES.get(request.path_info.removesuffix("/"))
        if probe is None:
            return self.get_response(request)
        if request.method not in ("GET", "HEAD"):
            return HttpResponseNotAllowed(["GET", "HEAD"])
        response = probe()
        response["Cache-Control"] = "no-store"
        return response
