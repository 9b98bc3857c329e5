from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from history import search


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Name of a league, season, driver, vehicle or race"),
        min_length=search.SHORTEST,
        max_length=search.LONGEST,
        widget=forms.SearchInput,
    )


@require_safe
def search_page(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET if "q" in request.GET else None)
    form.fields["q"].widget.attrs["autofocus"] = not form.is_bound
    groups = search.search(request.user, form.cleaned_data["q"]) if form.is_valid() else []
    return render(request, "history/search.html", {"form": form, "groups": groups})
