from collections.abc import Sequence
from typing import Any, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from races.boards.board import OptionsForm, Scene
from races.boards.heat import road, words
from races.boards.heat.cards import SPECIAL_CARDS, faces
from races.boards.heat.display import Cockpit, display
from races.boards.heat.forecast import forecast
from races.boards.heat.forms import HeatOptionsForm, summary
from races.fragments import remembered
from rules.game import Event, Json
from rules.heat.schemas.preview import HeatPreview
from rules.heat.schemas.view import HeatView

PUBLIC_REGIONS = ("conditions", "market", "cars", "tower", "upgrades")
DRIVERS_REGIONS = ("dash", "cockpit", "piles")
"""The cockpit holds nothing that a rival's move changes, so a half-made choice is left alone."""


def _region(name: str, context: dict[str, Any]) -> str:
    """Without white space round it, so that the page can hide a region with nothing to show."""
    return SafeString(render_to_string(f"races/heat/{name}.html", context).strip())


@remembered
def _cockpit_regions(names: Sequence[str], **context: Any) -> dict[str, str]:
    return {name: _region(name, context) for name in names}


def _drivers_regions(view: HeatView, cockpit: Cockpit) -> dict[str, str]:
    return _cockpit_regions(
        # There is no deck or engine to show until the draft is over.
        ["cockpit"] if view["draft"] else DRIVERS_REGIONS,
        cockpit=cockpit,
        phase=view["phase"],
        draft=view["draft"],
        hand_size=view["conditions"]["hand_size"],
        cars=len(view["cars"]),
    )


class HeatBoard:
    options_form: type[OptionsForm] = HeatOptionsForm

    def summary(self, options: Json) -> str:
        return summary(options)

    def stage(self, scene: Scene) -> dict[str, Any]:
        return {"display": display(scene), "noted": faces(SPECIAL_CARDS)}

    def regions(self, scene: Scene) -> dict[str, str]:
        shown = display(scene)
        rendered = {name: _region(name, {"display": shown}) for name in PUBLIC_REGIONS}
        if shown.cockpit:
            rendered |= _drivers_regions(shown.view, shown.cockpit)
        return dict.fromkeys(DRIVERS_REGIONS, "") | rendered | road.regions(shown.view)

    def preview(self, scene: Scene, action: Json, preview: Json) -> str:
        if scene.seat is None:
            return ""
        told = forecast(cast(HeatView, scene.view), scene.seat, cast(HeatPreview, preview))
        return render_to_string("races/heat/forecast.html", {"forecast": told})

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return words.describe(event, names)
