"""The boards, as figures."""

import json
from dataclasses import dataclass
from importlib.resources import files

from pydantic import TypeAdapter

from rules.refusal import gettext_noop

NAMES = {
    "usa": gettext_noop("USA"),
    "italy": gettext_noop("Italy"),
    "great-britain": gettext_noop("Great Britain"),
    "france": gettext_noop("France"),
}


@dataclass(frozen=True, slots=True)
class Corner:
    space: int
    """The first space past the corner's line."""
    limit: int


@dataclass(frozen=True, slots=True)
class Circuit:
    id: str
    name: str
    """Untranslated."""
    spaces: int
    laps: int
    heat: int
    stress: int
    corners: tuple[Corner, ...]


def _load() -> dict[str, Circuit]:
    boards = json.loads(files(__package__).joinpath("circuits.json").read_bytes())
    schema = TypeAdapter(Circuit)
    return {
        board["id"]: schema.validate_python({**board, "name": NAMES[board["id"]]})
        for board in boards
    }


CIRCUITS = _load()
