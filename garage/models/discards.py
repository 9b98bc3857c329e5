from django.db import models
from django.utils import timezone


class DiscardedFile(models.Model):
    """A file whose photo is gone. This row stays until the storage has really removed it."""

    name = models.CharField(max_length=100)
    due_at = models.DateTimeField(default=timezone.now, help_text="When a worker may next try.")

    def __str__(self) -> str:
        return self.name
