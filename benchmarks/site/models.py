"""The baseline's rows: no column but a key, and no index but the key's."""

from django.db import models


class Row(models.Model):
    objects = models.Manager["Row"]()

    def __str__(self) -> str:
        return f"Row {self.pk}"
