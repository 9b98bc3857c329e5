"""The bases of the JSON shapes that the games publish."""

from pydantic import BaseModel, ConfigDict, with_config
from typing_extensions import TypedDict


class Incoming(BaseModel):
    """Sent to the rules, and so checked strictly."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


@with_config(ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True))
class Outgoing(TypedDict):
    """Made by the rules: a plain dictionary, so that it costs nothing to produce."""
