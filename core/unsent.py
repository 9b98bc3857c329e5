"""What a refused form held, for an error page that has no form to put it back into."""

import re
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, QueryDict, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render, resolve_url
from django.utils.translation import gettext
from rest_framework.authentication import CSRFCheck

from core.casing import capfirst

MOST_FIELDS, MOST_CHARACTERS, LONGEST_LINE = 100, 100_000, 40
CSRF_FIELD = "csrfmiddlewaretoken"
SECRET = re.compile("password|token|secret", re.IGNORECASE)
BOOKKEEPING = {"key", "next", "up_to"}
"""Hidden fields, which are sent again but not shown."""
TICKED = "on"


@dataclass(frozen=True)
class Typed:
    name: str
    text: str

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
    typed: list[Typed]
    is_cut: bool
    fields: list[tuple[str, str]] | None
    """All that was sent, if that can safely be put on a page."""


def unsent_form(request: HttpRequest) -> Unsent:
    posted = _posted(request)
    sent = [(name, text) for name, texts in posted.lists() if name != CSRF_FIELD for text in texts]
    fields = [(name, text) for name, text in sent if not SECRET.search(name)]
    typed = [
        Typed(name, text)
        for name, text in fields
        if text.strip() and text != TICKED and name not in BOOKKEEPING
    ]
    shown = _beginning(typed)
    fits = sum(len(name) + len(text) for name, text in fields) <= MOST_CHARACTERS
    is_whole = bool(posted) and fits and fields == sent and not request.FILES
    return Unsent(shown, shown != typed, fields if is_whole and _is_ours(request) else None)


def instead_of_login(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A redirect to the login would lose the form, and come back to it with a GET."""
    to_login = response.status_code == HTTPStatus.FOUND and response["Location"].startswith(
        f"{resolve_url(settings.LOGIN_URL)}?"
    )
    if not to_login or "text/html" not in request.headers.get("Accept", ""):
        return response
    if unsent_form(request).typed:
        return render(request, "core/logged_out.html", status=HTTPStatus.FORBIDDEN)
    page = request.headers.get("Referer", "")
    return redirect_to_login(page) if _is_here(request, page) else response


def _posted(request: HttpRequest) -> QueryDict:
    """No upload is read for an error page's sake, and no other site gets its words onto one."""
    length, origin = request.META.get("CONTENT_LENGTH") or "", request.headers.get("Origin")
    is_small = length.isdecimal() and int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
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


def _is_ours(request: HttpRequest) -> bool:
    """The rate limit refuses before the CSRF check, and a forged post must not get a real token."""
    check = CSRFCheck(lambda request: HttpResponse())
    return check.process_view(request, lambda request: HttpResponse(), (), {}) is None


def _beginning(typed: list[Typed]) -> list[Typed]:
    shown, room = [], MOST_CHARACTERS
    for each in typed[:MOST_FIELDS]:
        room -= len(each.name)
        if room <= 0:
            break
        shown.append(Typed(each.name, each.text[:room]))
        room -= len(each.text)
    return shown
