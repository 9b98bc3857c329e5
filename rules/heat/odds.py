"""What flips may add, worked out from the contents of a deck and never from its order."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rules.heat.cards import CARDS, SPEED_CARDS

Odds = tuple[tuple[int, float], ...]
"""Each possible total with its probability, lowest first."""


def flip_odds(deck: Iterable[str], discard: Iterable[str], flips: int) -> Odds:
    return _totals(_speeds(deck), _speeds(discard), flips)


def _speeds(cards: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted(CARDS[card].speed for card in cards if card in SPEED_CARDS))


@lru_cache(maxsize=4096)
def _totals(deck: tuple[int, ...], discard: tuple[int, ...], flips: int) -> Odds:
    if not deck:
        deck, discard = discard, ()
    if not deck or not flips:
        return ((0, 1.0),)
    totals: defaultdict[int, float] = defaultdict(float)
    for speed in set(deck):
        index = deck.index(speed)
        share = deck.count(speed) / len(deck)
        for rest, chance in _totals(deck[:index] + deck[index + 1 :], discard, flips - 1):
            totals[speed + rest] += share * chance
    return tuple(sorted(totals.items()))
