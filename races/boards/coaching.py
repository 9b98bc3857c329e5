"""What a game supplies to teach itself: a short race, and notes on the rules as they come up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from races.boards.board import Scene
from rules.game import Json
from rules.games import GAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Note:
    key: str
    """The page remembers by this that the note has been read."""
    title: str
    text: str


@dataclass(frozen=True)
class Coaching:
    """The `COACHING` of a board's `coaching` module, which a game may go without."""

    pitch: "StrOrPromise"
    """One sentence that offers the race."""
    options: Json
    cars: int
    notes: Callable[[Scene], Iterator[Note]]
    """All that bear on a seat's view, the most pressing first. The page shows each of them once."""


@cache
def coached_games() -> dict[str, Coaching]:
    modules = {key: f"{__package__}.{key}.coaching" for key in GAMES}
    return {key: import_module(name).COACHING for key, name in modules.items() if find_spec(name)}
