"""What an action would lead to, if the car did nothing more and the others stood still."""

from typing import Literal

from rules.shapes import Outgoing

Risk = Literal["none", "possible", "certain"]


class HeatRange(Outgoing):
    min: int
    max: int


class HeatCornerPreview(Outgoing):
    corner: int
    """Its number on the circuit, from 1."""
    space: int
    limit: int
    """After any token and the played cards."""
    sponsor: Risk
    """Whether the press would give a sponsor here, if the car does not spin."""
    heat: HeatRange
    """Due at this corner. 0 if the car stops short of it."""
    certain: bool
    """False if a low flip would stop the car short of it."""


class HeatPreview(Outgoing):
    speed: HeatRange
    space: HeatRange
    """Where the car lands, allowing for full spaces, before any spin."""
    blocked: bool
    """A full space may hold the car back."""
    cost: int
    """The Heat paid for the shift, the boost and the cards."""
    engine: int
    """The Heat then left for corners."""
    cluttered: bool
    unpaid: list[str]
    """Cards that the engine cannot pay for. The other figures have a flip in place of each."""
    corners: list[HeatCornerPreview]
    spin: Risk
    spin_chance: float
    """From 0 to 1, by the contents of the seat's own deck, at the lowest choice of speed."""
    cooling: int
    """The Heat that could still be cooled before the corner check."""
    spin_after_cooling: Risk
