from django.db import models
from django.utils import timezone

from core.fields import VerbatimJSONField
from races.models import Seat


class Debrief(models.Model):
    """The turns that cost one driver the most in one race. Only that driver reads it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        READY = "ready"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="debrief")
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    findings = VerbatimJSONField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, db_index=True, help_text="Null once it is settled."
    )

    def __str__(self) -> str:
        return f"Debrief of seat {self.seat_id}"
