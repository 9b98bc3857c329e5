"""The ready-made championships."""

import json
from importlib.resources import files

from rules.game import Json, Programme
from rules.heat.options import check_options


def _programme(year: str, races: list[Json]) -> Programme:
    """A box that any race needs is in play all season, so that seats and supplies hold."""
    boxes = sorted({box for race in races for box in check_options(race).boxes})
    # Spelt out beside the preset, so that they replace whatever a season had planned before.
    modules = {"garage": "championship", "weather": True, "boxes": boxes}
    return Programme(year, year, {"preset": "championship", **modules}, races)


def programmes() -> list[Programme]:
    seasons = json.loads(files(__package__).joinpath("seasons.json").read_bytes())
    return [_programme(year, races) for year, races in seasons.items()]
