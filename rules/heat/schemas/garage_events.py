"""What upgrades, sponsors and event cards bring about within a turn."""

from typing import Literal

from rules.shapes import Outgoing

HeatSource = Literal["engine", "hand", "discard", "deck"]
SponsorReason = Literal[
    "press-slipstream", "press-speed", "press-slow", "first-lap", "speed-record", "overtaking"
]


class HeatSpeedEvent(Outgoing):
    """The driver has chosen among the cards' speeds. A `move` follows."""

    type: Literal["speed"]
    speed: int


class HeatCostEvent(Outgoing):
    """A card's Heat cost is paid."""

    type: Literal["cost"]
    card: str
    heat_paid: int
    engine: int
    """The Heat in the engine afterwards."""


class HeatScrapEvent(Outgoing):
    """Cards go from the top of the deck to the discard pile."""

    type: Literal["scrap"]
    count: int


class HeatReduceStressEvent(Outgoing):
    type: Literal["reduce_stress"]
    count: int


class HeatSuperCoolEvent(Outgoing):
    type: Literal["super_cool"]
    count: int
    engine: int
    """The Heat in the engine afterwards."""


class HeatDirectPlayEvent(Outgoing):
    type: Literal["direct_play"]
    card: str
    speed: int
    """The turn's new total."""


class HeatAccelerateEvent(Outgoing):
    type: Literal["accelerate"]
    flips: int
    speed: int
    """The turn's new total."""


class HeatSalvageEvent(Outgoing):
    """Discards are shuffled into the deck."""

    type: Literal["salvage"]
    count: int


class HeatRefreshEvent(Outgoing):
    """Played cards go on top of the deck."""

    type: Literal["refresh"]
    count: int


class HeatSponsorEvent(Outgoing):
    """Sponsors are won into the hand."""

    type: Literal["sponsor"]
    reason: SponsorReason
    corner: int | None
    """The press corner's number on the circuit, from 1."""
    count: int
    """0 if the supply has none left."""


class HeatOwnCardsEvent(Outgoing):
    """Secret: names the cards that the event before it only counted."""

    type: Literal["own_cards"]
    cause: Literal["scrap", "salvage", "refresh", "sponsor"]
    cards: list[str]


class HeatRemovedEvent(Outgoing):
    """A completed lap takes one of the car's Heat cards out of the game."""

    type: Literal["heat_removed"]
    source: HeatSource


class HeatEliminatedEvent(Outgoing):
    """The spin puts the car out of the race."""

    type: Literal["eliminated"]
    space: int
