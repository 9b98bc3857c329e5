"""A turn as the autopilot imagines it, up to the moment when the corners are checked."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.heat.cards import HEAT, STRESS


class Move(NamedTuple):
    space: int
    speed: int
    gear: int
    engine: int
    kept: tuple[str, ...]
    """The hand, sorted."""
    limit: int = 0
    """What the cards in play add to every corner's limit."""
    slipstreamed: int = 0
    """How many of the spaces were a slipstream."""

    def faster(self, speed: int, cost: int = 0) -> "Move":
        space, before, gear, engine, kept, limit, _ = self
        return Move(space + speed, before + speed, gear, engine - cost, kept, limit)

    def cooled(self, most: int) -> "Move":
        if not (count := min(most, self.kept.count(HEAT))):
            return self
        return self._replace(engine=self.engine + count, kept=without(self.kept, [HEAT] * count))

    def stress_reduced(self, most: int) -> "Move":
        if not (count := min(most, self.kept.count(STRESS))):
            return self
        return self._replace(kept=without(self.kept, [STRESS] * count))


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)
