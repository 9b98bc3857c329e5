"""A track as it is stored and sent. The bounds here only limit its size: `checks` has the rules."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MAX_PIECES = 60
LONGEST_PIECE = 100
WIDEST_BEND = 270


class _Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class KesselStraight(_Part):
    type: Literal["straight"] = "straight"
    length: float = Field(ge=1, le=LONGEST_PIECE)


class KesselBend(_Part):
    type: Literal["bend"] = "bend"
    direction: Literal["left", "right"]
    angle: int = Field(ge=5, le=WIDEST_BEND, multiple_of=5)
    radius: float = Field(ge=1, le=LONGEST_PIECE)
    """Of the centre line."""


class KesselNarrows(_Part):
    """A straight that closes in over its first quarter and opens again over its last."""

    type: Literal["narrows"] = "narrows"
    length: float = Field(ge=4, le=LONGEST_PIECE)
    width: float = Field(ge=1, le=60)


class KesselObstacle(_Part):
    """A block on the track. It adds nothing to the lap."""

    type: Literal["obstacle"] = "obstacle"
    after: float = Field(ge=0, le=200)
    """Inches along the centre line from the end of the previous stretch."""
    offset: float = Field(ge=-30, le=30)
    """Inches to the left of the centre line; to the right if negative."""
    length: float = Field(ge=0.5, le=20)
    width: float = Field(ge=0.5, le=20)


Stretch = KesselStraight | KesselBend | KesselNarrows
Piece = Annotated[Stretch | KesselObstacle, Field(discriminator="type")]


class KesselTrack(_Part):
    """Pieces laid end to end from the start line, in the direction of the race. In inches."""

    name: str = Field(default="", max_length=100)
    width: float = Field(ge=1, le=60)
    pieces: tuple[Piece, ...] = Field(max_length=MAX_PIECES)
