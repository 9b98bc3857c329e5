from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from history import debriefs
from races.boards import debrief_board_for


@require_safe
@login_required
@cache_control(private=True, no_cache=True)
def debrief(request: HttpRequest, pk: int) -> HttpResponse:
    seats = debriefs.readable_by(request.user).select_related("race__league")
    seat = get_object_or_404(seats, race=pk)
    race, debrief = seat.race, debriefs.debrief_of(seat)
    context: dict[str, object] = {"race": race, "league": race.league, "debrief": debrief}
    if debrief.findings is not None:
        context["findings"] = debrief_board_for(race.game).picture(debrief.findings)
    return render(request, "history/debrief.html", context)
