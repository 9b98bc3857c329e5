"""What a driver is told after the race. Every loss is an estimate."""

from rules.heat.schemas.actions import HeatAction
from rules.shapes import Outgoing


class HeatNextCorner(Outgoing):
    distance: int
    """The move that would cross its line."""
    limit: int


class HeatCostlyChoice(Outgoing):
    hand: list[str]
    gear: int
    engine: int
    speed: int | None
    """Null while planning."""
    next_corner: HeatNextCorner | None
    played: HeatAction
    instead: HeatAction
    """What the autopilot would have chosen."""
    rounds_lost: float


class HeatCostlyTurn(Outgoing):
    round: int
    rounds_lost: float
    margin: float
    """Two standard errors of `rounds_lost`. It does not cover the autopilot's own misjudgements."""
    spaces_lost: float
    """The same loss at the autopilot's usual pace on this circuit."""
    choices: list[HeatCostlyChoice]


class HeatDebrief(Outgoing):
    turns_reviewed: int
    turns: list[HeatCostlyTurn]
    """At most three, the costliest first. None after a clean race."""
