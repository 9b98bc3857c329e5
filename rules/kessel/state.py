"""An online race: what is fixed at its start, and what changes."""

from dataclasses import dataclass, field

from rules.kessel.builds import Machine
from rules.kessel.dice import Log
from rules.kessel.geometry import Model
from rules.kessel.ground import Scene, ground_of
from rules.kessel.schemas.base import KesselFigures, Phase, Status
from rules.kessel.schemas.events import Exit
from rules.kessel.tracks import Course, KesselTrack, Pose, course_of
from rules.kessel.vehicle import Condition, Damage, Vehicle


@dataclass(frozen=True, slots=True)
class Config:
    track: KesselTrack
    laps: int
    round_limit: int
    machines: tuple[Machine, ...]
    damage: dict[int, Damage] = field(default_factory=dict)
    """By seat, what is carried over from an earlier race."""


@dataclass(slots=True)
class Racer:
    seat: int
    condition: Condition
    pose: Pose | None = None
    progress: float = 0.0
    status: Status = "racing"
    exit: Exit | None = None
    idle_turns: int = 0
    actions_taken: int = 0


@dataclass(slots=True)
class State:
    racers: list[Racer]
    phase: Phase = "grid"
    round: int = 1
    order: list[int] = field(default_factory=list)
    to_play: list[int] = field(default_factory=list)
    """The seats that have yet to end their turn in this round."""
    figures: KesselFigures | None = None
    """Those of the first seat to play, once it has taken the compulsory steps."""
    finishers: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Race:
    config: Config
    state: State
    log: Log

    @property
    def course(self) -> Course:
        return course_of(self.config.track)

    def awaited(self) -> list[int]:
        return self.state.to_play[:1] if self.state.figures else []

    def racing(self) -> list[Racer]:
        return [racer for racer in self.state.racers if racer.status == "racing"]

    def vehicle(self, racer: Racer) -> Vehicle:
        return Vehicle(racer.seat, self.config.machines[racer.seat], racer.condition)

    def scene(self, racer: Racer) -> Scene:
        models = {r.seat: Model(self.vehicle(r), r.pose) for r in self.racing() if r.pose}
        ground = ground_of(self.course, self.config.laps)
        return Scene(ground, models.pop(racer.seat), models, racer.progress)

    def standings(self) -> list[int]:
        """Finishers in their order, then those racing and those out, each by distance."""
        rest = [racer for racer in self.state.racers if racer.status != "finished"]
        rest.sort(key=lambda racer: (racer.status == "out", -racer.progress))
        return self.state.finishers + [racer.seat for racer in rest]
