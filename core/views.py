import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from core.api.errors import problem_body
from core.errors import Unavailable
from core.faults import is_outage
from core.middleware import wants_json


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for whatever a view or a middleware lets through."""
    if not is_outage(sys.exception()):
        return defaults.server_error(request)
    problem = Unavailable(_("The site cannot reach its database. Try again in a moment."))
    if wants_json(request):
        return JsonResponse(problem_body(problem), status=problem.status)
    # Without the request, whose user would be looked up in the database.
    return HttpResponse(render_to_string("503.html", {"problem": problem}), status=problem.status)
