from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.seasons import Entry, Season


class Team(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="teams")
    name = models.CharField(_("name"), max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "name"], name="teams_named_apart")]

    def __str__(self) -> str:
        return self.name


class Signing(models.Model):
    """An entry scores for a team, or for none, from one round until its next signing."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="signings")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="signings")
    from_round = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["from_round"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "from_round"], name="one_team_at_a_time")
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.team or 'no team'} from round {self.from_round}"
