from django.db import models

from core.fields import BulkyJSONField
from league.models.seasons import Entry
from league.models.stages import Stage
from league.models.teams import Team


class Ranked(models.Model):
    """A line of a table. Derived from the results, and replaced whole."""

    rank = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=12, decimal_places=2)
    tie_break = models.CharField(max_length=20, blank=True)

    class Meta:
        abstract = True


class Standing(Ranked):
    """`rank` is within the entry's division. The figures are those of the `stage` that it reached.

    `points` are net: after dropped results and penalties, and averaged if the season says so.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="standing")
    stage = models.ForeignKey(Stage, models.SET_NULL, null=True, related_name="+")
    carried = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    gross = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    penalty = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    attended = models.PositiveSmallIntegerField(default=0)
    is_qualified = models.BooleanField(default=True)
    movement = models.IntegerField(null=True)
    # One item for each race that the entry is in: see `league.api.standings.ScoreSerializer`.
    scores = BulkyJSONField(default=list)
    dropped_absences = models.JSONField(default=list)

    comes_with_any_entry = True

    def __str__(self) -> str:
        return f"{self.rank}. {self.entry}"


class TeamStanding(Ranked):
    team = models.OneToOneField(Team, models.CASCADE, related_name="standing")

    def __str__(self) -> str:
        return f"{self.rank}. {self.team}"
