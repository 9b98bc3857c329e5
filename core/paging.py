from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


def page_of(request: HttpRequest, rows: QuerySet[M], size: int = 24) -> Page[M]:
    """The page that `?page=` asks for. Show its links with core/pager.html."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
