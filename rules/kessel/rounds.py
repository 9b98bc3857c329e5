"""The course of a race: the grid, rounds, turns, and the ways of leaving the table."""

from rules.kessel import resolve
from rules.kessel.choices import choices
from rules.kessel.geometry import published
from rules.kessel.initiative import roll_initiative
from rules.kessel.orders import Turn
from rules.kessel.plot import Plot
from rules.kessel.schemas.events import Ending, Exit, KesselGridPlace
from rules.kessel.state import Config, Race, Racer
from rules.kessel.tracks import Pose, course_of
from rules.kessel.tracks.course import LARGEST_CHASSIS
from rules.kessel.vehicle import begin_turn

IDLE_TURNS = 3
LEAST_MOVE = 0.05
"""Less than this is the rounding of a vehicle that pushes against something."""


def grid(config: Config) -> tuple[Pose, ...]:
    """Places that are big enough for every vehicle in the race."""
    course = course_of(config.track)
    length = max(LARGEST_CHASSIS[0], *(machine.length for machine in config.machines))
    width = max(LARGEST_CHASSIS[1], *(machine.width for machine in config.machines))
    return course.grid if (length, width) == LARGEST_CHASSIS else course.grid_for(length, width)


def advance(race: Race) -> None:
    state = race.state
    while state.phase != "over" and not state.figures:
        if state.to_play:
            _begin_turn(race, state.racers[state.to_play[0]])
        elif not race.racing() or (state.order and state.round == race.config.round_limit):
            end(race)
        else:
            _begin_round(race)


def end_turn(race: Race, racer: Racer, done: Plot) -> None:
    state, move = race.state, done.move
    racer.pose, racer.progress = move.pose, move.progress
    racer.idle_turns = racer.idle_turns + 1 if move.inches < LEAST_MOVE else 0
    _pass_on(race, racer)
    if racer.condition.pilot_killed:
        put_out(race, racer, "pilot_killed")
    elif move.ending == "finish":
        racer.status = "finished"
        state.finishers.append(racer.seat)
        race.log.tell(racer.seat, {"type": "finish", "place": len(state.finishers)})
    elif racer.idle_turns == IDLE_TURNS:
        put_out(race, racer, "idle")


def put_out(race: Race, racer: Racer, reason: Exit) -> None:
    racer.status, racer.exit = "out", reason
    _pass_on(race, racer)
    race.log.tell(racer.seat, {"type": "out", "reason": reason})


def _pass_on(race: Race, racer: Racer) -> None:
    if racer.seat in race.awaited():
        race.state.figures = None
    race.state.to_play = [seat for seat in race.state.to_play if seat != racer.seat]


def _begin_round(race: Race) -> None:
    state = race.state
    if state.phase == "racing":
        state.round = race.log.round = state.round + 1
    state.order = roll_initiative(race.log, [racer.seat for racer in race.racing()])
    state.to_play = list(state.order)
    if state.phase == "grid":
        _line_up(race)


def _line_up(race: Race) -> None:
    state, course = race.state, race.course
    places: list[KesselGridPlace] = []
    for seat, pose in zip(state.order, grid(race.config), strict=False):
        racer = state.racers[seat]
        racer.pose, racer.progress = pose, course.gain(0, course.along(pose.x, pose.y))
        places.append({"seat": seat, "pose": published(pose)})
    state.phase = "racing"
    race.log.tell(None, {"type": "grid", "vehicles": places})


def _begin_turn(race: Race, racer: Racer) -> None:
    """A turn that leaves the pilot no choice is played at once."""
    vehicle = race.vehicle(racer)
    race.state.figures = figures = begin_turn(race.log, vehicle)
    legal = choices(vehicle, Turn.of(vehicle, figures))
    if not any(choice for kind, choice in legal.items() if kind != "drive"):
        end_turn(race, racer, resolve.play(race.log, race.scene(racer), figures, []))


def end(race: Race, *, stopped: bool = False) -> None:
    race.state.phase, race.state.figures, race.state.to_play = "over", None, []
    reason: Ending = "stopped" if stopped else "round_limit" if race.racing() else "flag"
    race.log.tell(None, {"type": "end", "reason": reason, "order": race.standings()})
