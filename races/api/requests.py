"""What the API takes about races."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from core.api.rules_json import RulesJSONField
from league.models import Entry, League, Placing, Round
from league.models.seasons import game_choices
from league.services.results import Line
from races.api import shapes
from races.api.fields import VisibleField
from races.services.hosting import Setup

MOST_LINES = 100


class NewRaceSerializer(serializers.Serializer[Any]):
    """Give `round` for a season's race, or else `game`, and perhaps `league`, for a friendly."""

    round = VisibleField(Round, "season__league", required=False)
    entries = serializers.ListField(
        child=VisibleField(Entry, "season__league"), max_length=MOST_LINES, required=False
    )
    game = serializers.ChoiceField(game_choices(), required=False)
    league = VisibleField(League, "pk", required=False)
    name = serializers.CharField(max_length=80, allow_blank=True, default="")
    options = RulesJSONField(shapes.OPTIONS, required=False)
    cars = serializers.IntegerField(required=False, help_text="Empty seats go to the autopilot.")
    turn_minutes = serializers.IntegerField(allow_null=True, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "round" in attrs:
            season = attrs["round"].season
            for name, value in {"game": season.game, "league": season.league}.items():
                if attrs.get(name, value) != value:
                    raise serializers.ValidationError({name: _("The round's season has another.")})
        elif "game" not in attrs:
            raise serializers.ValidationError({"game": _("Give a game, or a season's round.")})
        elif "entries" in attrs:
            raise serializers.ValidationError({"entries": _("A friendly has no entries.")})
        return attrs

    def setup(self) -> Setup:
        data = self.validated_data
        options = data.get("options", {})
        return Setup(data["name"], options, data.get("cars"), data.get("turn_minutes"))


class LineSerializer(serializers.Serializer[Any]):
    entry = VisibleField(Entry, "season__league")
    status = serializers.ChoiceField(Placing.Status.choices, default=Placing.Status.FINISHED.value)
    place = serializers.IntegerField(allow_null=True, default=None)


class ClassificationSerializer(serializers.Serializer[Any]):
    placings = serializers.ListField(child=LineSerializer(), max_length=MOST_LINES)

    def lines(self) -> list[Line]:
        return [Line(**placing) for placing in self.validated_data["placings"]]


class ReportSerializer(ClassificationSerializer):
    round = VisibleField(Round, "season__league")
    name = serializers.CharField(max_length=80, allow_blank=True, default="")


class CorrectionSerializer(ClassificationSerializer):
    reason = serializers.CharField(max_length=200)


class JoinRaceSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(max_length=40, default="", allow_blank=True)


class LeaveRaceSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(
        min_value=0, max_value=99, required=False, help_text="Another's seat, for the host."
    )


class StartRaceSerializer(serializers.Serializer[Any]):
    autopilot = serializers.BooleanField(default=True, help_text="Fill the empty seats.")


class ProposalSerializer(serializers.Serializer[Any]):
    action = RulesJSONField(shapes.ACTIONS)


class SubmissionSerializer(ProposalSerializer):
    step = serializers.CharField(max_length=40, help_text="From the race's view.")
