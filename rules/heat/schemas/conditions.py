"""The weather and the event, as everyone sees them."""

from rules.heat.schemas.base import Token, WeatherId
from rules.shapes import Outgoing


class HeatCornerConditions(Outgoing):
    space: int
    limit: int
    """After any token."""
    token: Token | None
    """A sector token holds from this corner to the next."""
    press: bool


class HeatConditions(Outgoing):
    weather: WeatherId | None
    event: str | None
    hand_size: int
    corners: list[HeatCornerConditions]
    """In the order of the circuit's corners."""
