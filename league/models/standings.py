from django.db import models

from league.models.seasons import Entry


class Standing(models.Model):
    """An entry's line in its season's table. Derived from the results, and replaced whole."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="standing")
    rank = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=12, decimal_places=2)
    tie_break = models.CharField(max_length=20, blank=True)
    # One {"round", "result", "status", "place", "points"} for each race that the entry is in.
    scores = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.rank}. {self.entry}"
