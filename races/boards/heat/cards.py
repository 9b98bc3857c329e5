"""How cards are named and drawn."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Face:
    id: str
    kind: str
    """Chooses the card's colours and its emblem."""
    name: str
    """What a sentence calls it."""
    caption: str


def face(card: str) -> Face:
    if card == "heat":
        return Face(card, "heat", _("Heat"), _("Heat"))
    if card == "stress":
        return Face(card, "stress", _("Stress"), _("Stress"))
    if card in ("0", "5"):
        return Face(card, "upgrade", card, _("Upgrade"))
    return Face(card, "speed", card, _("Speed"))


def names(cards: Iterable[str]) -> str:
    return ", ".join(face(card).name for card in cards)
