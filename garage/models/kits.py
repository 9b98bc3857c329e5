from django.db import models

from core.fields import VerbatimJSONField
from league.models import Entry


class Kit(models.Model):
    """What an entry keeps from race to race, such as upgrades and sponsors, in its game's form."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="kit")
    contents = VerbatimJSONField()
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Kit of {self.entry}"
