"""The baseline's rows: no column but a key, and no index but the key's."""

from typing import ClassVar

from django.db import models


class Row(models.Model):
    objects: ClassVar[models.Manager["Row"]] = models.Manager()

    def __str__(self) -> str:
        return f"Row {self.pk}"
