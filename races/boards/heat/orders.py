"""Standing orders on the page: the lists of the plan form, and their lines in the log."""

from typing import Any

from django.utils.translation import gettext as _


def ordered(facts: dict[str, Any]) -> str:
    if not facts["taken"]:
        return {
            "boost": _("Your standing orders pass up the boost."),
            "adrenaline": _("Your standing orders pass up the adrenaline."),
            "slipstream": _("Your standing orders pass up the slipstream."),
            "discard": _("Your standing orders discard nothing."),
        }[facts["action"]]
    return {
        "cooldown": _("Your standing orders cool the engine."),
        "boost": _("Your standing orders boost, since no flip can cause a spin."),
        "adrenaline": _("Your standing orders take the adrenaline."),
        "slipstream": _("Your standing orders take the slipstream."),
        "discard": _("Your standing orders discard."),
    }.get(facts["action"], _("Your standing orders make the choice that a card offers."))
