from typing import Any

from rest_framework import serializers

from league.api.rounds import RoundSerializer
from league.models import Entry, Placing, Standing
from rules.scoring.tie_breaks import TIE_BREAKS


class ScoreSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="The round's id.")
    result = serializers.IntegerField()
    status = serializers.ChoiceField(Placing.Status.choices)
    place = serializers.IntegerField(allow_null=True)
    points = serializers.FloatField(help_text="With any bonus.")


class StandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField(help_text="Drivers who are level share one: 1, 2, 2, 4.")
    entry = serializers.IntegerField(source="entry_id")
    driver = serializers.IntegerField(source="entry.driver_id")
    driver_name = serializers.CharField(source="entry.driver.name")
    status = serializers.ChoiceField(Entry.Status.choices, source="entry.status")
    points = serializers.FloatField()
    tie_break = serializers.ChoiceField(
        list(TIE_BREAKS),
        allow_blank=True,
        help_text="What separated the driver from others on the same points, if anything.",
    )
    scores = ScoreSerializer(many=True)


class StandingsSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField(source="season.pk")
    is_stale = serializers.BooleanField(
        source="season.standings_stale", help_text="A worker is updating the table. Ask again soon."
    )
    rounds = RoundSerializer(many=True)
    table = StandingSerializer(many=True)
