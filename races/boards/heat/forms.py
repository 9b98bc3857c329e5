from django import forms
from django.utils.translation import gettext, gettext_lazy

from races.boards.board import OptionsForm
from rules.heat.circuits import CIRCUITS


def _circuit_choices() -> list[tuple[str, str]]:
    text = gettext("%(name)s: %(spaces)d spaces, %(corners)d corners, usually %(laps)d laps")
    return [
        (
            circuit.id,
            text
            % {
                "name": gettext(circuit.name),
                "spaces": circuit.spaces,
                "corners": len(circuit.corners),
                "laps": circuit.laps,
            },
        )
        for circuit in CIRCUITS.values()
    ]


class HeatOptionsForm(OptionsForm):
    circuit = forms.ChoiceField(
        label=gettext_lazy("Circuit"), choices=_circuit_choices, initial="usa"
    )
    laps = forms.IntegerField(
        label=gettext_lazy("Laps"),
        help_text=gettext_lazy(
            "Leave it empty for the usual distance. One lap of the USA suits a first race."
        ),
        required=False,
        min_value=1,
        max_value=9,
    )
