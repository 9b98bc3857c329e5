"""One version of a race, read once, and drawn once for all who see the same."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Self, TypeVar, cast

from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.collation import by_name
from core.games import get_game
from league.access import is_organiser
from league.substitutes import entry_of
from play.access import acting_seat
from play.matches import can_be_stopped, match_of
from play.narration import LogLine, by_round, lines_of
from play.recent_log import RECENT_ROUNDS, RecentLog
from races import access
from races.boards import Scene
from races.matches import board_of
from races.models import Event, Race, Seat
from races.services.joining import vehicles_for
from races.services.seating import obstacles
from rules.game import Match

T = TypeVar("T")
Runners = dict[Race, set[int]]

NAMED_SEATS = Prefetch(
    "seats",
    Seat.objects.only(
        *("race", "number", "name", "has_namesake", "is_autopilot", "awaited_in_round", "due_at"),
        *("user__username", "driver__name", "driver__qualifier", "driver__is_bot", "driver__user"),
    ),
)
"""All that the page of a running race reads of its seats."""


@dataclass
class Memory:
    """What was drawn for a viewer, and may do for the next version too."""

    log: RecentLog = field(default_factory=RecentLog)
    part: object = None
    frame: dict[str, str] = field(default_factory=dict)
    """The regions that turns do not change, for that part in the race."""


class Snapshot:
    """It checks no access: the caller does."""

    def __init__(self, race: Race, runners: Callable[[], Runners] | None = None) -> None:
        """Snapshots that were read together share `runners`, which is called only if needed."""
        self.race = race
        self._runners = runners or cache(partial(access.runners_of, [race]))
        self.seats = list(race.seats.all())
        self._read_after = race.event_count
        self._events: list[Event] = []
        self._drawn: dict[object, Any] = {}

    @classmethod
    def of_each(cls, told: Mapping[int, int | None]) -> dict[int, Self]:
        """By race id, each with its events after the given number."""
        wanted = Q(*(Q(pk=pk) for pk in told), _connector=Q.OR)  # `in` fails on a huge id.
        races = Race.objects.select_related(None).select_related("league").filter(wanted)
        running = [race for race in races if race.status == Race.Status.RUNNING]
        prefetch_related_objects(running, NAMED_SEATS)
        prefetch_related_objects([race for race in races if race not in running], "seats__vehicle")
        runners = cache(partial(access.runners_of, races))
        snapshots = {race.pk: cls(race, runners) for race in races}
        cls._read_events({each: told[pk] for pk, each in snapshots.items()})
        return snapshots

    @staticmethod
    def _read_events(told: Mapping["Snapshot", int | None]) -> None:
        unread, wanted = {}, Q()
        for snapshot, number in told.items():
            if number is not None and number < snapshot._read_after:
                unread[snapshot.race.pk] = snapshot
                snapshot._read_after, snapshot._events = number, []
                numbers = (number + 1, snapshot.race.event_count)
                wanted |= Q(race=snapshot.race.pk, number__range=numbers)
        for event in Event.objects.filter(wanted) if unread else ():
            unread[event.race_id]._events.append(event)

    def events_after(self, number: int) -> list[Event]:
        """Secret ones too."""
        self._read_events({self: number})
        return [event for event in self._events if event.number > number]

    @cached_property
    def match(self) -> Match:
        return match_of(self.race)

    def scene(self, seat: int | None) -> Scene:
        names = self._once("names", lambda: [str(each) for each in self.seats])
        return Scene(self.match.view(seat), seat, names)

    def context(self, request: HttpRequest) -> dict[str, Any]:
        race, viewer = self.race, request.user
        runs = viewer.is_authenticated and viewer.pk in self._runners()[race]
        return {
            "race": race,
            "league": race.league,
            "seats": self.seats,
            "my_seat": access.seat_of(viewer, race, self.seats),
            "runs": runs,
            "may_stop": runs and race.status == Race.Status.RUNNING and can_be_stopped(race),
        }

    def page_state(
        self, request: HttpRequest, context: dict[str, Any], memory: Memory
    ) -> dict[str, Any]:
        """All that can change on the page, in the form that live.js reads."""
        race, viewer = self.race, request.user.pk
        # While it runs, a race looks the same to all who have the same part in it.
        person = None if race.status == Race.Status.RUNNING else viewer
        part = (person, context["my_seat"], context["runs"])
        with timezone.override(race.league.time_zone if race.league else None):
            state = self._once(part, lambda: self._state(request, context, memory))
        return state | {"viewer": viewer}

    def _once(self, key: object, draw: Callable[[], T]) -> T:
        key = (key, get_language())
        if key not in self._drawn:
            self._drawn[key] = draw()
        return cast(T, self._drawn[key])

    def _state(
        self, request: HttpRequest, context: dict[str, Any], memory: Memory
    ) -> dict[str, Any]:
        race, own, runs, scene, step = self.race, context["my_seat"], context["runs"], None, None

        def region(name: str, **more: object) -> str:
            html = render_to_string(f"play/regions/{name}.html", context | more, request)
            return html if html.strip() else ""

        is_steady = race.status == Race.Status.RUNNING and not race.is_stuck
        if not is_steady or memory.part != (own is None, runs):
            memory.frame = {"outcome": region("outcome"), "controls": region("controls")}
        memory.part = (own is None, runs) if is_steady else None
        parts = dict(memory.frame)
        if race.can_be_watched:
            seat = acting_seat(request.user, race, self.seats)
            # Nothing can be chosen in a cancelled race, so everyone watches it as a spectator.
            scene = self.scene(None if race.status == Race.Status.CANCELLED else seat)
            step = None if seat is None else self.match.step(seat)
            board = board_of(race)
            parts |= board.regions(scene)
            if race.status == Race.Status.FINISHED and board.order_region:
                parts[board.order_region] = ""
            awaited = own if own and own.is_awaited else None
            parts["status"] = self._once(("status", awaited, runs), lambda: region("status"))
            lines = self._recent_lines(scene, memory.log)
            parts["log"] = self._once(lines, lambda: region("log", log=by_round(lines)[::-1]))
            coaching = get_game(race.game).coaching
            if coaching and race.is_coached and seat is not None:
                parts["coaching"] = region("coaching", notes=coaching.notes(scene))
        else:
            lobby = self._lobby(request) if race.status == Race.Status.OPEN else {}
            parts["lobby"] = region("lobby", **lobby)
        return {
            "version": race.version,
            "status": race.status,
            "layout": "board" if scene else "lobby",
            "live": race.is_live,
            "seat": scene.seat if scene else None,
            "step": step,
            "view": scene.view if scene else None,
            "regions": parts,
        }

    def _recent_lines(self, scene: Scene, log: RecentLog) -> tuple[tuple[int, LogLine], ...]:
        race, round = self.race, self.match.round
        log.move_to(round, scene.seat, scene.names)

        def narrate_new() -> list[tuple[Event, LogLine]]:
            first = round - RECENT_ROUNDS + 1
            if log.told:
                new = [event for event in self.events_after(log.told) if event.round >= first]
            else:
                new = list(race.events.filter(number__lte=race.event_count, round__gte=first))
            return lines_of(race, new, scene.names)

        if log.told < race.event_count:
            log.extend(self._once(("after", log.told), narrate_new), race.event_count)
        return tuple(log.lines)

    def _lobby(self, request: HttpRequest) -> dict[str, Any]:
        race, viewer = self.race, request.user
        lobby: dict[str, Any] = {
            "empty_seats": race.cars - len(self.seats),
            "grid": [(seat, vehicles_for(viewer, seat)) for seat in self.seats],
        }
        if race.is_refereed and race.league and is_organiser(viewer, race.league):
            lobby["unseated"] = race.league.drivers.exclude(seats__race=race).order_by(by_name())
        if race.round and viewer.is_authenticated:
            entry = entry_of(viewer, race.round)
            lobby["obstacles"] = obstacles(entry, race) if entry else [_("Enter the season first.")]
        return lobby
