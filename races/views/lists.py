from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from core.paging import page_of
from league.access import visible_leagues
from races.access import visible_races
from races.listing import for_listing
from races.models import Race
from rules.games import GAMES


@require_safe
def race_list(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    races = visible_races(request.user)
    league = None
    if slug:
        league = get_object_or_404(visible_leagues(request.user), slug=slug)
        races = races.filter(league=league)
    status = request.GET.get("status", "")
    if status in Race.Status.values:
        races = races.filter(status=status)
    context = {
        "league": league,
        "page": page_of(request, for_listing(races)),
        "status": status,
        "statuses": Race.Status.choices,
    }
    return render(request, "races/list.html", context)


@require_safe
def rules(request: HttpRequest, game: str = next(iter(GAMES))) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context = {"game": GAMES[game], "games": GAMES.values(), "text": f"races/{game}/rules.html"}
    return render(request, "races/rules.html", context)
