"""The upgrades and sponsors that a driver keeps through a championship."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from pydantic import TypeAdapter

from rules.heat.cards import SPONSORS, sponsor_supply, upgrade_supply
from rules.heat.schemas.base import Box, Tier
from rules.heat.schemas.options import HeatKit
from rules.heat.state import Car
from rules.refusal import Refusal, gettext_noop, parse

KIT = TypeAdapter(HeatKit)
ALL_UPGRADES = Counter(upgrade_supply(get_args(Box), get_args(Tier)))
ALL_SPONSORS = Counter(sponsor_supply(get_args(Box)))


def check(data: object) -> HeatKit:
    kit = parse(KIT, data)
    _check_pile(kit.upgrades, ALL_UPGRADES, gettext_noop("There is no upgrade “%(card)s”."))
    _check_pile(kit.sponsors, ALL_SPONSORS, gettext_noop("There is no sponsor “%(card)s”."))
    return HeatKit(upgrades=sorted(kit.upgrades), sponsors=sorted(kit.sponsors))


def kept_by(car: Car) -> HeatKit:
    """A sponsor that was played has left the car, so those in its piles are unplayed."""
    sponsors = [card for card in (*car.hand, *car.deck, *car.discard) if card in SPONSORS]
    return HeatKit(upgrades=sorted(car.upgrades), sponsors=sorted(sponsors))


def _check_pile(cards: Sequence[str], printed: Counter[str], unknown: str) -> None:
    for card, count in Counter(cards).items():
        if card not in printed:
            raise Refusal("unknown-card", unknown, card=card)
        if count > printed[card]:
            raise Refusal(
                "too-many-copies",
                gettext_noop("The game has %(most)s of the card “%(card)s”, not %(count)s."),
                card=card,
                most=printed[card],
                count=count,
            )
