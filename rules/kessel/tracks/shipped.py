"""The tracks that come with the site."""

import json
from importlib.resources import files

from rules.kessel.tracks.pieces import KesselTrack
from rules.refusal import gettext_noop

NAMES = {
    "oval": gettext_noop("Practice Oval"),
    "scrapyard": gettext_noop("Scrapyard Run"),
    "serpent": gettext_noop("Serpent Gorge"),
}


def _load() -> dict[str, KesselTrack]:
    layouts = json.loads(files(__package__).joinpath("shipped.json").read_bytes())
    return {key: KesselTrack(name=name, **layouts[key]) for key, name in NAMES.items()}


TRACKS = _load()
"""By id. Their names are untranslated."""
