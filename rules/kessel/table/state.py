"""What the Game Master's phone remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.kessel.builds import Machine
from rules.kessel.messages import refuse
from rules.kessel.orders import Turn
from rules.kessel.table.schemas import Phase, Standing
from rules.kessel.vehicle import Condition, Vehicle
from rules.refusal import Refusal, gettext_noop


@dataclass(slots=True)
class Record:
    condition: Condition
    warnings: int = 0
    idle_turns: int = 0
    carries_damage: bool = False


@dataclass(slots=True)
class Move:
    """The turn being played."""

    turn: Turn
    boost: int = 0
    backwards: int = 0
    timed_out: int | None = None
    """The inches that the vehicle is moved in place of its speed."""
    halted: bool = False

    @property
    def inches(self) -> int:
        if self.timed_out is not None:
            return self.timed_out
        return self.turn.speed + self.boost - self.backwards

    @property
    def takes_orders(self) -> bool:
        return not self.halted and self.timed_out is None

    @property
    def may_time_out(self) -> bool:
        return self.takes_orders and not self.turn.given


@dataclass(slots=True)
class State:
    """All that an undo restores."""

    records: list[Record]
    round: int = 1
    order: list[int] = field(default_factory=list)
    """Empty until this round's initiative is rolled."""
    up: int | None = None
    move: Move | None = None
    finished: list[int] = field(default_factory=list)
    out: list[int] = field(default_factory=list)
    disqualified: list[int] = field(default_factory=list)
    out_of_rounds: bool = False
    stopped: list[int] | None = None
    """Once the race has ended, the order of those who were still racing."""

    @property
    def phase(self) -> Phase:
        if self.stopped is not None:
            return "over"
        if self.out_of_rounds or not self.racing:
            return "flag"
        if self.up is None:
            return "initiative"
        return "turn" if self.move else "compulsory"

    @property
    def racing(self) -> list[int]:
        return [seat for seat in range(len(self.records)) if self.standing(seat) == "racing"]

    @property
    def classification(self) -> list[int]:
        """Of those who are out, whoever lasted longest comes first."""
        return [*self.finished, *(self.stopped or ()), *self.out[::-1], *self.disqualified]

    def standing(self, seat: int) -> Standing:
        if seat in self.disqualified:
            return "disqualified"
        if seat in self.out:
            return "out"
        return "finished" if seat in self.finished else "racing"


@dataclass(frozen=True, slots=True)
class Table:
    machines: Sequence[Machine]
    round_limit: int
    state: State

    def vehicle(self, seat: int) -> Vehicle:
        if seat >= len(self.machines):
            raise refuse("no-such-seat", seat=seat)
        return Vehicle(seat, self.machines[seat], self.state.records[seat].condition)

    def racer(self, seat: int) -> Vehicle:
        vehicle = self.vehicle(seat)
        if seat not in self.state.racing:
            raise Refusal("not-racing", gettext_noop("That vehicle has left the table."))
        return vehicle
