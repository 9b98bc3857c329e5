"""Heat behind the interface that every game offers."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from rules.chance import Stream
from rules.game import Event, Json, Placing
from rules.heat import autopilot, legal, rounds, turn, views
from rules.heat.circuits import CIRCUITS, Circuit
from rules.heat.own_circuits import check_figures
from rules.heat.preview import preview
from rules.heat.schemas import SCHEMAS
from rules.heat.schemas.actions import HeatAction, HeatOptions
from rules.heat.state import Car, Race, State
from rules.heat.track import Track
from rules.refusal import Refusal, gettext_noop, parse

SEATS = range(2, 7)


@dataclass(frozen=True, slots=True)
class Config:
    circuit: Circuit
    laps: int
    seats: int


CONFIG = TypeAdapter(Config)
STATE = TypeAdapter(State)


class HeatMatch:
    def __init__(self, race: Race) -> None:
        self.race = race

    @property
    def round(self) -> int:
        return self.race.state.round

    def awaited(self) -> list[int]:
        return self.race.awaited()

    def step(self, seat: int) -> str:
        return f"{self.round}.{self._car(seat).actions_taken}"

    def apply(self, seat: int, action: Json) -> list[Event]:
        car = self._car(seat)
        turn.perform(self.race, car, self._checked(car, action))
        car.actions_taken += 1
        # Not always this car: a retirement can take away another's slipstream.
        if driving := self.race.driving():
            turn.skip_idle_steps(self.race, driving)
        return self._take_events()

    def advance(self) -> list[Event]:
        rounds.advance(self.race)
        return self._take_events()

    def view(self, seat: int | None) -> Json:
        return dict(views.view(self.race, None if seat is None else self._car(seat)))

    def preview(self, seat: int, action: Json) -> Json:
        car = self._car(seat)
        return dict(preview(self.race, car, self._checked(car, action)))

    def autopilot(self, seat: int) -> Json:
        view = views.view(self.race, self._car(seat))
        if view["me"] is None or seat not in view["awaited"]:
            raise legal.not_your_turn()
        return autopilot.choose(view, view["me"])

    def time_out(self, seat: int) -> Json:
        return self.autopilot(seat)

    def result(self) -> list[Placing] | None:
        state = self.race.state
        if state.phase != "over":
            return None
        return [
            Placing(seat, "dnf" if seat in state.out else "finished")
            for seat in rounds.standings(self.race)
        ]

    def dump(self) -> Json:
        state = STATE.dump_python(self.race.state, mode="json")
        return {**state, "chance": self.race.chance.position}

    def _car(self, seat: int) -> Car:
        if seat not in range(len(self.race.state.cars)):
            raise Refusal(
                "no-such-seat", gettext_noop("This race has no seat %(seat)s."), seat=seat
            )
        return self.race.state.cars[seat]

    def _checked(self, car: Car, data: Json) -> HeatAction:
        action: HeatAction = parse(SCHEMAS.action, data)
        legal.check(self.race, car, action)
        return action

    def _take_events(self) -> list[Event]:
        events, self.race.events = self.race.events, []
        return events


class Heat:
    key = "heat"
    name = "Heat"
    version = 1
    schemas = SCHEMAS
    site_actions: frozenset[str] = frozenset()

    def check_options(self, options: Json) -> Json:
        chosen: HeatOptions = parse(SCHEMAS.options, options)
        return {**chosen.model_dump(), "laps": chosen.laps or CIRCUITS[chosen.circuit].laps}

    def check_course(self, layout: Json) -> Json:
        return check_figures(layout).model_dump()

    def seat_range(self, options: Json) -> range:
        return SEATS

    def stand_in(self, options: Json, number: int) -> None:
        return None

    def configure(self, options: Json, loadouts: Sequence[Json]) -> Json:
        options = self.check_options(options)
        if len(loadouts) not in SEATS:
            raise Refusal(
                "seat-count",
                gettext_noop("A race needs %(least)s to %(most)s cars, not %(count)s."),
                least=SEATS[0],
                most=SEATS[-1],
                count=len(loadouts),
            )
        config = Config(CIRCUITS[options["circuit"]], options["laps"], len(loadouts))
        return dict(CONFIG.dump_python(config, mode="json"))

    def start(self, config: Json, seed: str) -> HeatMatch:
        fixed, chance = CONFIG.validate_python(config), Stream(seed)
        state = rounds.set_up(fixed.circuit, fixed.seats, chance)
        return HeatMatch(Race(Track(fixed.circuit, fixed.laps), state, chance))

    def resume(self, config: Json, seed: str, state: Json) -> HeatMatch:
        fixed, chance = CONFIG.validate_python(config), Stream(seed, state["chance"])
        track = Track(fixed.circuit, fixed.laps)
        return HeatMatch(Race(track, STATE.validate_python(state), chance))
