from collections.abc import Sequence
from typing import Any, cast

from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext

from races.boards.board import OptionsForm, Scene
from races.boards.heat import words
from races.boards.heat.display import display
from races.boards.heat.forecast import forecast
from races.boards.heat.forms import HeatOptionsForm
from rules.game import Event, Json
from rules.heat.circuits import CIRCUITS
from rules.heat.schemas.preview import HeatPreview
from rules.heat.schemas.view import HeatView

PUBLIC_REGIONS = ("cars", "tower")
DRIVERS_REGIONS = ("dash", "cockpit", "piles")
"""The cockpit holds nothing that a rival's move changes, so a half-made choice is left alone."""


class HeatBoard:
    options_form: type[OptionsForm] = HeatOptionsForm

    def summary(self, options: Json) -> str:
        circuit = CIRCUITS[options["circuit"]]
        laps = options.get("laps") or circuit.laps
        text = ngettext("%(circuit)s, %(laps)d lap", "%(circuit)s, %(laps)d laps", laps)
        return text % {"circuit": gettext(circuit.name), "laps": laps}

    def stage(self, scene: Scene) -> dict[str, Any]:
        return {"display": display(scene)}

    def regions(self, scene: Scene) -> dict[str, str]:
        shown = display(scene)
        context = {"display": shown, "cockpit": shown.cockpit}
        names = PUBLIC_REGIONS + DRIVERS_REGIONS if shown.cockpit else PUBLIC_REGIONS
        rendered = {name: render_to_string(f"races/heat/{name}.html", context) for name in names}
        return dict.fromkeys(DRIVERS_REGIONS, "") | rendered

    def preview(self, scene: Scene, action: Json, preview: Json) -> str:
        if scene.seat is None:
            return ""
        told = forecast(cast(HeatView, scene.view), scene.seat, cast(HeatPreview, preview))
        return render_to_string("races/heat/forecast.html", {"forecast": told})

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return words.describe(event, names)
