"""The home page, which answers "what needs me now?"."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from league.access import leagues_of, visible_leagues
from league.models import Entry
from races.access import races_of, visible_races
from races.listing import for_listing
from races.models import Race

SHOWN = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        finished = visible_races(user).filter(status=Race.Status.FINISHED)
        context = {
            "leagues": visible_leagues(user).order_by("-pk")[:SHOWN],
            "races": for_listing(finished)[:SHOWN],
        }
        return render(request, "pitwall/welcome.html", context)
    return render(request, "pitwall/home.html", _what_needs(user))


def _what_needs(user: User) -> dict[str, object]:
    turns = user.seats.filter(awaited_in_round__isnull=False).select_related("race__league")
    own = races_of(user)
    open_races = Race.objects.filter(status=Race.Status.OPEN).exclude(mode=Race.Mode.REPORTED)
    entered = Entry.objects.filter(driver__user=user, status=Entry.Status.ENTERED)
    of_my_seasons = open_races.filter(
        round__season__in=entered.values("season"), table=None, is_final=False
    )
    friendlies = open_races.filter(round=None, league__in=leagues_of(user))
    joinable = of_my_seasons.exclude(round__in=own.exclude(round=None).values("round")) | friendlies
    return {
        "turns": turns.order_by(F("due_at").asc(nulls_last=True), "pk"),
        "to_start": open_races.filter(host=user).exclude(mode=Race.Mode.REPORTED).order_by("pk"),
        "under_way": for_listing(own.filter(status__in=Race.LIVE)),
        "joinable": for_listing(joinable.exclude(pk__in=own.values("pk")))[:SHOWN],
        "races": for_listing(own.filter(status=Race.Status.FINISHED))[:SHOWN],
        "leagues": leagues_of(user).order_by("name"),
    }
