from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.paging import page_of
from league.audit_trail import particulars, trail_of, what, who
from league.views.common import find_league


@login_required
@require_safe
def trail(request: HttpRequest, slug: str) -> HttpResponse:
    league = find_league(request, slug)
    entries = trail_of(request.user, league)
    sought = request.GET.get("q", "").replace("\0", "").strip()[:80]
    if sought:
        by_name = Q(subject_name__folded__contains=sought) | Q(actor__username__folded=sought)
        # Nobody can search their way to an address that the page would mask.
        entries = entries.filter(
            by_name & ~Q(subject_name__contains="@") | Q(action__icontains=sought)
        )
    page = page_of(request, entries, size=50)
    lines = [(entry.at, who(entry), what(entry), particulars(entry)) for entry in page]
    context = {"league": league, "page": page, "lines": lines, "sought": sought}
    return render(request, "league/audit.html", context)
