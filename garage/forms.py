from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from garage import limits
from garage.models import Inspection
from league.models.seasons import game_choices


class VehicleForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=80)
    game = forms.ChoiceField(label=_("Game"), choices=game_choices)
    story = forms.CharField(
        label=_("Conversion story"),
        help_text=_("What it started as, what you changed and how you painted it."),
        required=False,
        widget=forms.Textarea({"rows": 6, "maxlength": limits.MAX_STORY_LENGTH}),
    )


class RegistrationForm(forms.Form):
    vehicle = forms.IntegerField()


class DecisionForm(forms.Form):
    ticked = forms.MultipleChoiceField(
        label=_("Checklist"), required=False, widget=forms.CheckboxSelectMultiple
    )
    reasons = forms.CharField(
        label=_("Reasons"),
        help_text=_("Needed to send it back. Anyone who can see the league can read them."),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": limits.MAX_REASONS_LENGTH}),
    )

    def __init__(self, data: Any, inspection: Inspection) -> None:
        super().__init__(data)
        ticked = self.fields["ticked"]
        assert isinstance(ticked, forms.MultipleChoiceField)
        ticked.choices = [(line, line) for line in inspection.lines]
        ticked.error_messages["invalid_choice"] = gettext(
            "The checklist has changed. Read it again."
        )
        if not inspection.lines:
            del self.fields["ticked"]
