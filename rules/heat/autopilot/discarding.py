"""Step 8: keep the cards that the road ahead calls for."""

from collections.abc import Sequence

from rules.game import Json
from rules.heat.autopilot.driver import Driver
from rules.heat.autopilot.moves import without
from rules.heat.cards import CARDS, HEAT, SPONSORS, STRESS, UPGRADES, flips_due

CHURN = 0.015
"""In rounds, for each discard: a faster deck brings spent Heat back sooner."""
SYMBOLS_WORTH = 0.05
"""For each upgrade or sponsor in the hand, of which the chart sees only the speed."""


def discard(driver: Driver) -> Json:
    hand = driver.now.kept
    cards = max(
        _candidates(driver),
        key=lambda cards: _worth(driver, without(hand, cards)) + CHURN * len(cards),
    )
    kept, refresh = without(hand, cards), []
    for card in driver.choices["refresh"]:
        if _worth(driver, (*kept, card)) > _worth(driver, kept):
            kept = (*kept, card)
            refresh.append(card)
    return {"type": "discard", "cards": cards} | ({"refresh": refresh} if refresh else {})


def _candidates(driver: Driver) -> list[list[str]]:
    """The slowest cards, the fastest, or the slowest but one to brake with."""
    allowed = driver.choices["discardable"]
    stress, heat = [STRESS] * allowed.count(STRESS), [HEAT] * allowed.count(HEAT)
    cards = sorted(without(allowed, stress + heat), key=_pace)
    runs = [cards[:n] for n in range(len(cards) + 1)]
    runs += [cards[n:] for n in range(1, len(cards))]
    runs += [cards[1:n] for n in range(2, len(cards) + 1)]
    if heat:
        runs += [heat + run for run in runs]
    return [(stress + run)[: driver.choices["most_discards"]] for run in runs]


def _pace(card: str) -> int:
    return CARDS[card].speeds[-1] + 2 * flips_due([card])


def _worth(driver: Driver, kept: Sequence[str]) -> float:
    now = driver.now
    special = sum(card in UPGRADES or card in SPONSORS for card in kept)
    worth = driver.resting_worth(now.space, now.gear, now.engine, tuple(sorted(kept)))
    return worth + special * SYMBOLS_WORTH
