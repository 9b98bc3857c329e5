"""The shapes of the adjudicator's answers."""

from typing import Any, Literal

from pydantic import TypeAdapter

from rules.heat.schemas.base import Spot, Status
from rules.kessel.schemas.base import KesselPose
from rules.shapes import Outgoing


class RefusedRuling(Outgoing):
    refused: int
    """The index of the first illegal action or order, from 0."""
    code: str
    reason: str


class HeatMoveRuling(Outgoing):
    space: int
    spot: Spot


class HeatTurnRuling(HeatMoveRuling):
    speed: int
    gear: int
    engine: int
    spun_out: bool
    status: Status
    hand: list[str]
    discard: list[str]


class KesselBuildRuling(Outgoing):
    points: int
    top_speed: int
    faults: list[str]


class KesselNextTurn(Outgoing):
    actions: int
    acceleration: int
    braking: int
    top_speed: int


class KesselRuledVehicle(KesselPose):
    speed: int
    status: Literal["racing", "out"]
    hits: list[str]
    next_turn: KesselNextTurn


class KesselTurnRuling(Outgoing):
    actions_used: int
    vehicles: dict[str, KesselRuledVehicle]


class RuledStanding(Outgoing):
    rank: int
    points: float
    gross: float
    dropped: list[int]
    tie_break: str


class StandingsRuling(Outgoing):
    table: dict[str, RuledStanding]


RULING: TypeAdapter[Any] = TypeAdapter(
    HeatTurnRuling
    | HeatMoveRuling
    | KesselBuildRuling
    | KesselTurnRuling
    | StandingsRuling
    | RefusedRuling
)
