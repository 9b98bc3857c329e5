"""The race page, and the requests that keep it current."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_POST, require_safe

from core.errors import refusals_as_problems
from core.json_input import read_object
from league.access import is_organiser
from league.substitutes import entry_of
from races import access
from races.boards.board import Scene
from races.matches import board_of, game_of, match_of
from races.models import Race
from races.narration import narrate
from races.services.joining import vehicles_for
from races.services.seating import obstacles
from rules.game import Match

RECENT_ROUNDS = 3


def find_race(request: HttpRequest, pk: int) -> Race:
    races = access.visible_races(request.user).select_related("league", "round__season")
    return get_object_or_404(races.prefetch_related("seats__vehicle"), pk=pk)


@require_safe
@cache_control(private=True, no_cache=True)
def race_page(request: HttpRequest, pk: int) -> HttpResponse:
    race = find_race(request, pk)
    context = _context(request, race)
    state, scene = _snapshot(request, race, context)
    if scene:
        context = board_of(race).stage(scene) | context
    context |= {
        "state": state,
        "regions": state["regions"],
        "head_template": f"races/{game_of(race).key}/head.html",
        "play_template": f"races/{game_of(race).key}/play.html",
    }
    return render(request, "races/race.html", context)


def race_etag(request: HttpRequest, pk: int) -> str | None:
    versions = access.visible_races(request.user).filter(pk=pk).values_list("version", flat=True)
    version = versions.first()
    return None if version is None else f"{version}-{request.user.pk}-{get_language()}"


@require_safe
@cache_control(private=True, no_cache=True)
@etag(race_etag)
def live(request: HttpRequest, pk: int) -> HttpResponse:
    race = find_race(request, pk)
    state, _scene = _snapshot(request, race, _context(request, race))
    return JsonResponse(state)


@login_required
@require_POST
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    race = find_race(request, pk)
    seat = access.require_acting_seat(request.user, race)
    action = read_object(request, "action")
    match = match_of(race)
    with refusals_as_problems():
        outlook = match.preview(seat, action)
    html = board_of(race).preview(_scene(race, match, seat), action, outlook)
    return JsonResponse({"html": html, "preview": outlook})


@require_safe
def whole_log(request: HttpRequest, pk: int) -> HttpResponse:
    race = find_race(request, pk)
    events = access.visible_events(race, access.acting_seat(request.user, race))
    log = narrate(race, events, _names(race))
    return render(request, "races/log.html", {"race": race, "league": race.league, "log": log})


def _context(request: HttpRequest, race: Race) -> dict[str, Any]:
    return {
        "race": race,
        "league": race.league,
        "seats": list(race.seats.all()),
        "my_seat": access.seat_of(request.user, race),
        "runs": access.runs(request.user, race),
    }


def _snapshot(
    request: HttpRequest, race: Race, context: dict[str, Any]
) -> tuple[dict[str, Any], Scene | None]:
    """All that can change on the page, in the form that live.js reads."""
    seat = access.acting_seat(request.user, race)
    scene = step = None
    regions: dict[str, str] = {}
    if race.has_begun:
        match = match_of(race)
        # Nothing can be chosen in a cancelled race, so everyone watches it as a spectator.
        scene = _scene(race, match, None if race.status == Race.Status.CANCELLED else seat)
        step = None if seat is None else match.step(seat)
        events = access.visible_events(race, scene.seat)
        events = events.filter(round__gt=match.round - RECENT_ROUNDS)
        context = context | {"log": narrate(race, events, scene.names)[::-1]}
        regions = board_of(race).regions(scene)
    elif race.status == Race.Status.OPEN:
        context = context | _lobby(request, race)
    shown = ["outcome", "controls", *(["status", "log"] if scene else ["lobby"])]
    with timezone.override(race.league.time_zone if race.league else None):
        for name in shown:
            html = render_to_string(f"races/regions/{name}.html", context, request)
            regions[name] = html if html.strip() else ""
    state = {
        "version": race.version,
        "status": race.status,
        "layout": "board" if scene else "lobby",
        "live": race.is_live,
        "resolving": race.needs_resolving,
        "seat": scene.seat if scene else None,
        "step": step,
        "view": scene.view if scene else None,
        "regions": regions,
    }
    return state, scene


def _lobby(request: HttpRequest, race: Race) -> dict[str, Any]:
    seats = race.seats.all()
    lobby: dict[str, Any] = {
        "empty_seats": race.cars - len(seats),
        "grid": [(seat, vehicles_for(request.user, seat)) for seat in seats],
    }
    if race.is_refereed and race.league and is_organiser(request.user, race.league):
        lobby["unseated"] = race.league.drivers.exclude(seats__race=race).order_by("name")
    if race.round and request.user.is_authenticated:
        entry = entry_of(request.user, race.round)
        lobby["obstacles"] = obstacles(entry, race) if entry else [_("Enter the season first.")]
    return lobby


def _scene(race: Race, match: Match, seat: int | None) -> Scene:
    return Scene(match.view(seat), seat, _names(race))


def _names(race: Race) -> list[str]:
    return [seat.name for seat in race.seats.all()]
