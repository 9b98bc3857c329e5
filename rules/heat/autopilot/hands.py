"""Hands that may yet be drawn, reduced to the plays that each of them allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.chance import Stream
from rules.heat.cards import CARDS, HEAT, flips_due

Values = NDArray[np.float32]

GEARS = 4
SPEEDS = 26
"""Speeds are told apart from 0 to one less than this."""
MOST_FLIPS = 2
USUAL_FLIP = 3
"""What each further flip is taken to add."""
MOST_HELD = 4
"""More Heat than this in a hand counts as this much."""
OUT_OF_REACH = -4.0
"""Added to the worth of a play that the hand does not allow."""
SAMPLES = 16


class Hands(NamedTuple):
    """Equally likely hands."""

    heat: NDArray[np.intp]
    plays: Values
    """By hand, gear and play: 0 or `OUT_OF_REACH`. A play is `flips * SPEEDS + printed speed`."""


def sample(kept: Sequence[str], deck: Sequence[str], discard: Sequence[str], size: int) -> Hands:
    """What a hand may become on drawing up to `size`. The same piles give the same sample."""
    draws = max(0, size - len(kept))
    if draws >= len(deck):
        kept, deck, draws = [*kept, *deck], sorted(discard), draws - len(deck)
    hands = [
        tuple(sorted([*kept, *(deck[index] for index in drawn)]))
        for drawn in _draws(len(deck), min(draws, len(deck)))
    ]
    heat = [min(hand.count(HEAT), MOST_HELD) for hand in hands]
    return Hands(np.array(heat), np.array([_plays(hand) for hand in hands]))


@lru_cache(maxsize=512)
def _draws(pile: int, count: int) -> list[list[int]]:
    """Runs cut from whole shuffles, so that every card is drawn about equally often."""
    if not count:
        return [[]]
    chance, order = Stream("autopilot"), list(range(pile))
    draws: list[list[int]] = []
    while len(draws) < SAMPLES:
        chance.shuffle(order)
        draws += [order[at : at + count] for at in range(0, pile - count + 1, count)]
    return draws[:SAMPLES]


@lru_cache(maxsize=8192)
def _plays(hand: tuple[str, ...]) -> Values:
    # reach[n] has a bit set for each play that n of the cards can make.
    reach = [1] + [0] * GEARS
    for card in hand:
        steps = _steps(card)
        for gear in range(GEARS, 0, -1):
            for step in steps:
                reach[gear] |= reach[gear - 1] << step
    width = SPEEDS * (MOST_FLIPS + 1)
    bits = "".join(f"{plays % (1 << width):0{width}b}"[::-1] for plays in reach[1:])
    barred = np.frombuffer(bits.encode(), np.uint8).reshape(GEARS, width) == ord("0")
    return barred * np.float32(OUT_OF_REACH)


@lru_cache(maxsize=256)
def _steps(name: str) -> list[int]:
    card = CARDS[name]
    if not card.playable:
        return []
    flips = flips_due([name])
    counted = min(flips, MOST_FLIPS)
    return [counted * SPEEDS + (flips - counted) * USUAL_FLIP + speed for speed in card.speeds]
