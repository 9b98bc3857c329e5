from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from inbox.kinds import Kind
from inbox.models import Preference

CHANNELS = {"inbox": _("Inbox"), "email": _("Email")}


class PreferencesForm(forms.Form):
    """A tick box for each kind and channel."""

    def __init__(self, data: Any, preferences: list[Preference]) -> None:
        super().__init__(data)
        for preference in preferences:
            for channel, name in CHANNELS.items():
                label = f"{preference.get_kind_display()}: {name}"
                self.fields[f"{preference.kind}-{channel}"] = forms.BooleanField(
                    required=False,
                    initial=getattr(preference, channel),
                    widget=forms.CheckboxInput({"aria-label": label}),
                )

    def rows(self) -> list[tuple[Kind, list[forms.BoundField]]]:
        return [(kind, [self[f"{kind}-{channel}"] for channel in CHANNELS]) for kind in Kind]

    def choices(self) -> dict[str, dict[str, bool]]:
        return {
            kind: {channel: self.cleaned_data[f"{kind}-{channel}"] for channel in CHANNELS}
            for kind in Kind.values
        }


class SeenForm(forms.Form):
    up_to = forms.IntegerField(required=False, min_value=0, max_value=2**62)
