from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from races.boards.board import OptionsForm, Scene
from races.boards.heat import road, words
from races.boards.heat.cards import SPECIAL_CARDS, faces
from races.boards.heat.display import Display
from races.boards.heat.forecast import forecast
from races.boards.heat.forms import HeatOptionsForm, summary
from races.boards.heat.glossary import EVENTS
from races.fragments import fragment, framed, remembered, rendered
from rules.game import Event, Json
from rules.heat.schemas.preview import HeatPreview
from rules.heat.schemas.setup import HeatDraft
from rules.heat.schemas.view import HeatView

DRIVERS_REGIONS = ("dash", "cockpit", "piles")
"""The cockpit holds nothing that a rival's move changes, so a half-made choice is left alone."""


def _public_regions(shown: Display) -> dict[str, str]:
    view = shown.view
    race = {"phase": view["phase"], "is_draft": bool(view["draft"]), "laps": view["laps"]}
    rows = (fragment("races/heat/tower_row.html", car=car, **race) for car in shown.cars)
    markers = (fragment("races/heat/car.html", car=marker) for marker in shown.markers())
    return {
        "cars": SafeString("\n".join(markers)),
        "tower": framed("races/heat/tower.html", rows),
        "conditions": _conditions(view["conditions"]["event"]),
        "market": _market(shown.on_offer) if shown.on_offer else "",
        "upgrades": _upgrades([(car.driver, car.facts["upgrades"]) for car in shown.upgraded]),
    }


@remembered
def _conditions(event: str | None) -> str:
    return rendered("races/heat/conditions.html", event=EVENTS.get(event or ""))


@remembered
def _market(draft: HeatDraft) -> str:
    return rendered("races/heat/market.html", draft=draft, market=faces(draft["market"]))


@remembered
def _upgrades(held: list[tuple[str, list[str]]]) -> str:
    kits = [(driver, faces(cards)) for driver, cards in held]
    return rendered("races/heat/upgrades.html", kits=kits)


def _drivers_regions(shown: Display) -> dict[str, str]:
    if shown.mine is None:
        return {}
    alone = {"cars": [shown.mine.facts], "order": [], "awaited": [], "turn": None}
    scene = replace(shown.scene, view=shown.scene.view | alone)
    return _cockpit_regions(scene, len(shown.cars))


@remembered
def _cockpit_regions(scene: Scene, cars: int) -> dict[str, str]:
    shown = Display(scene)
    context = {
        "cockpit": shown.cockpit,
        "phase": shown.view["phase"],
        "draft": shown.view["draft"],
        "hand_size": shown.view["conditions"]["hand_size"],
        "cars": cars,
    }
    # There is no deck or engine to show until the draft is over.
    names = ["cockpit"] if shown.view["draft"] else DRIVERS_REGIONS
    return {name: rendered(f"races/heat/{name}.html", **context) for name in names}


class HeatBoard:
    options_form: type[OptionsForm] = HeatOptionsForm

    def summary(self, options: Json) -> str:
        return summary(options)

    def stage(self, scene: Scene) -> dict[str, Any]:
        return {"display": Display(scene), "noted": faces(SPECIAL_CARDS)}

    def regions(self, scene: Scene) -> dict[str, str]:
        shown = Display(scene)
        public = _public_regions(shown) | road.regions(shown.view)
        return dict.fromkeys(DRIVERS_REGIONS, "") | _drivers_regions(shown) | public

    def preview(self, scene: Scene, action: Json, preview: Json) -> str:
        if scene.seat is None:
            return ""
        told = forecast(cast(HeatView, scene.view), scene.seat, cast(HeatPreview, preview))
        return render_to_string("races/heat/forecast.html", {"forecast": told})

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return words.describe(event, names)
