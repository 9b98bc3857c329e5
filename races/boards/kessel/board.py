from collections.abc import Sequence
from typing import Any, cast

from django.template.loader import render_to_string
from django.utils.translation import ngettext

from races.boards.board import OptionsForm, Scene
from races.boards.kessel import words
from races.boards.kessel.bearings import bearings
from races.boards.kessel.display import Display, display
from races.boards.kessel.drawing import markings, track_name, view_box
from races.boards.kessel.forecast import forecast
from races.boards.kessel.forms import KesselOptionsForm
from races.boards.kessel.overlay import overlay
from races.boards.kessel.pad import Pad
from races.fragments import fragment, framed
from rules.game import Event, Json
from rules.kessel.schemas.preview import KesselPreview
from rules.kessel.tracks import TRACKS, KesselTrack

PILOTS_REGIONS = ("dash", "machine")
"""The controls are no region: they come with each preview of the orders so far."""


def _vehicles(shown: Display) -> str:
    """The leader last, so that it is drawn on top."""
    markers = (
        fragment("races/kessel/vehicle.html", vehicle=vehicle.marker)
        for vehicle in reversed(shown.vehicles)
        if vehicle.facts["pose"] and vehicle.facts["status"] != "out"
    )
    return framed("races/kessel/trails.html", markers, seats=range(len(shown.vehicles)))


def _tower(shown: Display) -> str:
    rows = (
        fragment("races/kessel/tower_row.html", vehicle=vehicle, distance=shown.distance)
        for vehicle in shown.vehicles
    )
    round, limit = shown.view["round"], shown.view["round_limit"]
    return framed("races/kessel/tower.html", rows, round=round, limit=limit)


class KesselBoard:
    options_form: type[OptionsForm] = KesselOptionsForm

    def summary(self, options: Json) -> str:
        chosen, laps = options["track"], options["laps"]
        track = TRACKS[chosen] if isinstance(chosen, str) else KesselTrack.model_validate(chosen)
        text = ngettext("%(circuit)s, %(laps)d lap", "%(circuit)s, %(laps)d laps", laps)
        return text % {"circuit": track_name(track), "laps": laps}

    def stage(self, scene: Scene) -> dict[str, Any]:
        track = KesselTrack.model_validate(scene.view["track"])
        return {"name": track_name(track), "view_box": view_box(track), "markings": markings(track)}

    def regions(self, scene: Scene) -> dict[str, str]:
        shown = display(scene)
        regions = dict.fromkeys(PILOTS_REGIONS, "")
        regions |= {"vehicles": _vehicles(shown), "tower": _tower(shown)}
        for name in PILOTS_REGIONS if shown.mine else ():
            template = f"races/kessel/{name}.html"
            regions[name] = fragment(template, mine=shown.mine, vehicles=len(shown.vehicles))
        return regions

    def preview(self, scene: Scene, action: Json, preview: Json) -> str:
        shown = display(scene)
        if shown.mine is None or action["type"] != "turn":
            return ""
        outlook, orders = cast(KesselPreview, preview), action["orders"]
        context = {
            "mine": shown.mine,
            "preview": outlook,
            "pad": Pad(orders, outlook, shown.mine.facts),
            "forecast": forecast(shown.mine, scene.names, orders, outlook),
            "overlay": overlay(shown.mine, shown.view["vehicles"], outlook),
        }
        if not orders:
            track = KesselTrack.model_validate(scene.view["track"])
            context["bearings"] = bearings(track, shown.mine)
        return render_to_string("races/kessel/composer.html", context)

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        return words.describe(event, names)
