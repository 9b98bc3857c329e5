"""The cards, looked up by the names that hands and actions use."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Literal

from pydantic import TypeAdapter

HEAT = "heat"
STRESS = "stress"
HAND_SIZE = 7
SPEED_CARDS = ("1", "2", "3", "4")
"""The only cards on which a flip stops."""
STARTING_UPGRADES = ("0", "5", HEAT)
UPGRADE_COPIES = 2
SPONSOR_COPIES = 7

Symbol = Literal[
    "plus",
    "heat",
    "scrap",
    "limit",
    "cooldown",
    "reduce_stress",
    "slipstream",
    "direct_play",
    "accelerate",
    "salvage",
    "refresh",
    "super_cool",
    "draft",
]


@dataclass(frozen=True, slots=True)
class Card:
    speeds: tuple[int, ...] = (0,)
    """Lowest first. The driver chooses among several."""
    symbols: dict[Symbol, int] = field(default_factory=dict)
    box: str = "base"
    tier: str | None = None
    """Only an upgrade has one."""
    playable: bool = True
    discardable: bool = True

    @property
    def speed(self) -> int:
        return self.speeds[0]


_PRINTED = TypeAdapter(dict[str, dict[str, Card]]).validate_python(
    json.loads(files(__package__).joinpath("cards.json").read_bytes())
)
UPGRADES = _PRINTED["upgrades"]
"""Without the Heat cards of the upgrade supply, which are ordinary ones."""
SPONSORS = _PRINTED["sponsors"]
CARDS = {
    **{str(speed): Card((speed,)) for speed in range(6)},
    STRESS: Card(symbols={"plus": 1}, discardable=False),
    HEAT: Card(playable=False, discardable=False),
    **UPGRADES,
    **SPONSORS,
}


def upgrade_supply(boxes: Collection[str], tiers: Collection[str]) -> list[str]:
    """Unshuffled. The base box is always in play, and has a Heat card in each tier."""
    kinds = [
        name
        for name, card in UPGRADES.items()
        if card.tier in tiers and card.box in ("base", *boxes)
    ]
    return [*kinds, *[HEAT] * len(tiers)] * UPGRADE_COPIES


def sponsor_supply(boxes: Collection[str]) -> list[str]:
    """Unshuffled. The base box is always in play."""
    kinds = [name for name, card in SPONSORS.items() if card.box in ("base", *boxes)]
    return kinds * SPONSOR_COPIES


def total(cards: Iterable[str], symbol: Symbol) -> int:
    # A plain loop: this runs many times a turn, mostly on a card or two.
    count = 0
    for card in cards:
        count += CARDS[card].symbols.get(symbol, 0)
    return count


def bearing(cards: Iterable[str], symbol: Symbol) -> list[str]:
    return [card for card in cards if symbol in CARDS[card].symbols]


def possible_speeds(cards: Iterable[str]) -> list[int]:
    """Every total that these cards can be given, lowest first."""
    return sums(CARDS[card].speeds for card in cards)


def sums(choices: Iterable[Collection[int]]) -> list[int]:
    """Every total of one number from each choice, lowest first."""
    totals = {0}
    for choice in choices:
        totals = {so_far + number for so_far in totals for number in choice}
    return sorted(totals)


def flips_due(cards: Iterable[str]) -> int:
    return total(cards, "plus")
