from django.db import models


class SweepRun(models.Model):
    """When a sweep last ran to its end. In the database, because Redis may be what has failed."""

    task = models.CharField(max_length=100, unique=True)
    finished_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.task
