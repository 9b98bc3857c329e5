"""The shapes of every game's JSON, gathered for the OpenAPI schema."""

from typing import Literal

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from rules.games import GAMES, TABLE_GAMES


class LateEvent(TypedDict):
    """The seat missed its deadline, so the site plays the rest of its turn."""

    type: Literal["late"]


_SCHEMAS = [game.schemas for game in [*GAMES.values(), *TABLE_GAMES.values()]]

OPTIONS = [schemas.options for schemas in _SCHEMAS]
ACTIONS = [schemas.action for schemas in _SCHEMAS]
EVENTS = [*(schemas.event for schemas in _SCHEMAS), TypeAdapter(LateEvent)]
VIEWS = [schemas.view for schemas in _SCHEMAS]
PREVIEWS = [schemas.preview for schemas in _SCHEMAS]
