"""Six-sided dice, from the race's seed or typed in from a real table, and the log of a ruling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rules.chance import Stream
from rules.game import Event
from rules.kessel.schemas.base import KesselRoll, Purpose
from rules.kessel.schemas.events import KesselEvent
from rules.refusal import Refusal, gettext_noop

FACES = 6


class Dice(Protocol):
    def roll(self, purpose: Purpose, count: int) -> list[int]: ...


class SeededDice:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def roll(self, purpose: Purpose, count: int) -> list[int]:
        return [self.stream.below(FACES) + 1 for _ in range(count)]


class DiceNeeded(Refusal):
    """The typed-in dice have run out. Rule on a copy, so as to ask for more and start again."""

    def __init__(self, purpose: Purpose, count: int) -> None:
        self.purpose, self.count = purpose, count
        super().__init__(
            "dice-needed",
            gettext_noop("More dice are needed for “%(purpose)s”: %(count)s."),
            purpose=purpose,
            count=count,
        )


class TypedDice:
    """Results given beforehand by purpose, each list used in order."""

    def __init__(self, results: Mapping[Purpose, Sequence[int]]) -> None:
        self.left = {purpose: list(faces) for purpose, faces in results.items()}

    def roll(self, purpose: Purpose, count: int) -> list[int]:
        faces = self.left.get(purpose, [])
        if len(faces) < count:
            raise DiceNeeded(purpose, count - len(faces))
        self.left[purpose] = faces[count:]
        return faces[:count]


@dataclass(slots=True)
class Log:
    """Where rulings get their dice and leave their events."""

    dice: Dice
    round: int = 1
    events: list[Event] = field(default_factory=list)
    rolls: list[tuple[Purpose, list[int]]] = field(default_factory=list)

    def roll(self, purpose: Purpose, count: int = 1) -> list[int]:
        faces = self.dice.roll(purpose, count)
        if faces:
            self.rolls.append((purpose, faces))
        return faces

    def test(self, purpose: Purpose, needed: int) -> KesselRoll:
        """Roll one die for `needed` or more."""
        [die] = self.roll(purpose)
        return {"die": die, "needed": needed, "passed": die >= needed}

    def tell(self, seat: int | None, data: KesselEvent) -> None:
        self.events.append(Event(self.round, seat, dict(data)))

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events
