"""What the published shapes have in common."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, with_config
from typing_extensions import TypedDict

Spot = Literal["inside", "outside"]
Status = Literal["racing", "finished", "out"]
Decision = Literal["plan", "react", "discard"]
Phase = Literal["grid", "planning", "driving", "over"]

CircuitId = Literal["usa", "italy", "great-britain", "france"]
Laps = Annotated[int, Field(ge=1, le=9)]
Gear = Annotated[int, Field(ge=1, le=4)]
CardId = Annotated[str, Field(min_length=1, max_length=40)]


class Incoming(BaseModel):
    """Sent to the rules, and so checked strictly."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


@with_config(ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True))
class Outgoing(TypedDict):
    """Made by the rules: a plain dictionary, so that it costs nothing to produce."""


class HeatPosition(Outgoing):
    seat: int
    space: int
    spot: Spot
