"""Dice read off the table, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.chance import Stream
from rules.kessel.dice import DiceNeeded, Log, SeededDice
from rules.kessel.schemas.base import KesselRoll, Purpose
from rules.refusal import Refusal, gettext_noop


class DiceInOrder:
    def __init__(self, faces: Sequence[int]) -> None:
        self.left = list(faces)

    def roll(self, purpose: Purpose, count: int) -> list[int]:
        if count > len(self.left):
            raise DiceNeeded(purpose, count - len(self.left))
        faces, self.left = self.left[:count], self.left[count:]
        return faces

    def check_used_up(self) -> None:
        if self.left:
            message = gettext_noop("More dice were typed in than this needs: %(count)s too many.")
            raise Refusal("too-many-dice", message, count=len(self.left))


class StandInDice:
    """The rolls made so far, and then any that have nothing to do with the race."""

    def __init__(self, rolls: Sequence[list[int]]) -> None:
        self.rolls, self.spare = iter(rolls), SeededDice(Stream("stand-in"))

    def roll(self, purpose: Purpose, count: int) -> list[int]:
        return next(self.rolls, None) or self.spare.roll(purpose, count)


@dataclass(slots=True)
class PromptingLog(Log):
    """Remembers the latest roll asked for, so that a preview can prompt for it."""

    count: int = 0
    needed: int | None = None

    def roll(self, purpose: Purpose, count: int = 1) -> list[int]:
        self.count = count
        return Log.roll(self, purpose, count)

    def test(self, purpose: Purpose, needed: int) -> KesselRoll:
        self.needed = needed
        outcome = Log.test(self, purpose, needed)
        self.needed = None
        return outcome
