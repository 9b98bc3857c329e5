"""What a refused form held, for an error page that has no form to put it back into."""

import re
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, QueryDict, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.utils.translation import gettext
from rest_framework.authentication import CSRFCheck

from core.casing import capfirst

MOST_BYTES = 256 * 1024
LONGEST_LINE = 40
CSRF_FIELD = "csrfmiddlewaretoken"
SECRET = re.compile("password|token|secret", re.IGNORECASE)
BOOKKEEPING = {"key", "next", "up_to"}
"""Hidden fields, which are sent again but not shown."""
TICKED = "on"


@dataclass(frozen=True)
class Sent:
    name: str
    text: str

    @property
    def was_typed(self) -> bool:
        return self.text.strip() not in ("", TICKED) and self.name not in BOOKKEEPING

    @property
    def label(self) -> str:
        """The form is not at hand, but most fields are named after their labels."""
        words = self.name.replace("_", " ")
        wordings = (gettext(each) for each in (words.capitalize(), words))
        return capfirst(next((each for each in wordings if each.lower() != words), words))

    @property
    def is_long(self) -> bool:
        return len(self.text) > LONGEST_LINE or "\n" in self.text


@dataclass(frozen=True)
class Unsent:
    fields: list[Sent]
    """Never a secret."""
    can_be_resent: bool

    @property
    def typed(self) -> list[Sent]:
        return [each for each in self.fields if each.was_typed]


def unsent_form(request: HttpRequest) -> Unsent:
    posted = _posted(request)
    sent = [Sent(name, text) for name in posted for text in posted.getlist(name)]
    secrets = {name for name in posted if SECRET.search(name)}
    is_whole = secrets == {CSRF_FIELD} and not request.FILES
    fields = [each for each in sent if each.name not in secrets]
    return Unsent(fields, can_be_resent=is_whole and _passes_csrf_check(request))


def instead_of_login(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A browser that is sent to the login would lose its form, and come back with a GET."""
    is_browser = "Origin" in request.headers and "text/html" in request.headers.get("Accept", "")
    if not is_browser or not _demands_login(request, response):
        return response
    if unsent_form(request).typed:
        return render(request, "core/logged_out.html", status=HTTPStatus.FORBIDDEN)
    page = request.headers.get("Referer", "")
    return redirect_to_login(page) if _is_here(request, page) else response


def _demands_login(request: HttpRequest, response: HttpResponse) -> bool:
    """A post that succeeded may lead to the login too, but not from there back to itself."""
    if response.status_code != HTTPStatus.FOUND:
        return False
    ways_back = (request.path, request.get_full_path())
    return any(response["Location"] == redirect_to_login(each).url for each in ways_back)


def _posted(request: HttpRequest) -> QueryDict:
    """No upload is read for an error page's sake, and no other site gets its words onto one."""
    length, origin = request.META.get("CONTENT_LENGTH") or "", request.headers.get("Origin")
    is_small = length.isdecimal() and int(length) <= MOST_BYTES
    if not is_small or (origin is not None and not _is_here(request, origin)):
        return QueryDict()
    try:
        return request.POST
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return QueryDict()


def _is_here(request: HttpRequest, address: str) -> bool:
    try:
        return urlsplit(address).netloc == request.get_host()
    except ValueError:
        return False


def _passes_csrf_check(request: HttpRequest) -> bool:
    """The rate limit refuses before the CSRF check, and a forged post must not get a real token."""
    check = CSRFCheck(lambda request: HttpResponse())
    return check.process_view(request, lambda request: HttpResponse(), (), {}) is None
