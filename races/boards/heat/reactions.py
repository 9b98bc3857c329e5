"""The choices of a car that has moved, each as an action with its words."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.game import Json
from rules.heat.schemas.view import HeatChoices


@dataclass(frozen=True, slots=True)
class Reaction:
    action: Json
    label: str
    effect: str
    suggested: bool = False

    @property
    def value(self) -> str:
        return json.dumps(self.action)


def reactions(choices: HeatChoices) -> Iterator[Reaction]:
    """Suggests all the cooling first, because ending the move forfeits it."""
    cooling = choices["cooldown"]
    for count in range(cooling, 0, -1):
        yield Reaction(
            {"type": "cooldown", "count": count},
            _("Cool %(count)d Heat") % {"count": count},
            _("from hand to engine"),
            suggested=count == cooling,
        )
    if choices["adrenaline"]:
        yield Reaction({"type": "adrenaline"}, _("Adrenaline"), _("1 more speed and space"))
    if choices["boost"]:
        yield Reaction({"type": "boost"}, _("Boost"), _("pay for a flip of 1 to 4"))
    for spaces in sorted(choices["slipstream"], reverse=True):
        action = {"type": "slipstream", "spaces": spaces}
        if spaces:
            label = _("Slipstream +%(spaces)d") % {"spaces": spaces}
            yield Reaction(action, label, _("then end the move"))
        else:
            yield Reaction(action, _("Stay here"), _("end the move"), suggested=not cooling)
