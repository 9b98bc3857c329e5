"""The cards, looked up by the names that hands and actions use."""

from collections.abc import Iterable
from dataclasses import dataclass

HEAT = "heat"
STRESS = "stress"
HAND_SIZE = 7
SPEED_CARDS = ("1", "2", "3", "4")
"""The only cards on which a flip stops."""
STARTING_CARDS = (*SPEED_CARDS * 3, "0", "5", HEAT)


@dataclass(frozen=True, slots=True)
class Card:
    speed: int = 0
    flips: int = 0
    playable: bool = True
    discardable: bool = True


CARDS = {
    **{str(speed): Card(speed) for speed in range(6)},
    STRESS: Card(flips=1, discardable=False),
    HEAT: Card(playable=False, discardable=False),
}


def printed_speed(cards: Iterable[str]) -> int:
    return sum(CARDS[card].speed for card in cards)


def flips_due(cards: Iterable[str]) -> int:
    return sum(CARDS[card].flips for card in cards)
