from collections.abc import Callable
from typing import Protocol

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from core.forms import problems_on
from league import access
from league.models import League, Season


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


def find_league(request: HttpRequest, slug: str) -> League:
    return get_object_or_404(access.visible_leagues(request.user), slug=slug)


def find_season(request: HttpRequest, pk: int) -> Season:
    return get_object_or_404(access.visible_seasons(request.user).select_related("league"), pk=pk)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: HttpRequest,
    template: str,
    form: BaseForm,
    save: Callable[..., HasPage | str],
    **context: object,
) -> HttpResponse:
    """Show a form. Once it is valid, call `save` with its fields and go to what that returns."""
    if form.is_valid():
        with problems_on(form):
            return redirect(save(**form.cleaned_data))
    return render(request, template, {"form": form, **context})
