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
SAMPLES = 12

PLAY_COUNT = SPEEDS * (MOST_FLIPS + 1)
PLAY_BYTES = PLAY_COUNT // 8 + 1
ALL_PLAYS = (1 << PLAY_COUNT) - 1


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
        tuple(sorted([*kept, *map(deck.__getitem__, drawn)]))
        for drawn in _draws(len(deck), min(draws, len(deck)))
    ]
    heat = [min(hand.count(HEAT), MOST_HELD) for hand in hands]
    packed = np.frombuffer(b"".join(map(_plays, hands)), np.uint8).reshape(-1, GEARS, PLAY_BYTES)
    barred = np.unpackbits(~packed, axis=-1, count=PLAY_COUNT, bitorder="little")
    return Hands(np.array(heat), np.multiply(barred, OUT_OF_REACH, dtype=np.float32))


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


@lru_cache(maxsize=16384)
def _plays(hand: tuple[str, ...]) -> bytes:
    return b"".join(plays.to_bytes(PLAY_BYTES, "little") for plays in _reach(hand)[1:])


@lru_cache(maxsize=16384)
def _reach(hand: tuple[str, ...]) -> list[int]:
    """For each number of these cards, from 0 to 4: a bit for every play that so many can make."""
    if not hand:
        return [1] + [0] * GEARS
    before = _reach(hand[:-1])
    reach = before.copy()
    for step in _steps(hand[-1]):
        for count in range(GEARS):
            reach[count + 1] |= before[count] << step & ALL_PLAYS
    return reach


@lru_cache(maxsize=256)
def _steps(name: str) -> list[int]:
    card = CARDS[name]
    if not card.playable:
        return []
    flips = flips_due([name])
    counted = min(flips, MOST_FLIPS)
    return [counted * SPEEDS + (flips - counted) * USUAL_FLIP + speed for speed in card.speeds]
