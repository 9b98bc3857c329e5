from django.conf import settings
from django.db import models

from core.fields import VerbatimJSONField


class AuditEntry(models.Model):
    """Who did what. It outlives its subject, so it names it rather than pointing at it."""

    at = models.DateTimeField(auto_now_add=True)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    by_former_member = models.BooleanField(default=False, db_default=False)
    action = models.CharField(max_length=60)
    subject_type = models.CharField(max_length=60)
    subject_id = models.BigIntegerField()
    subject_name = models.CharField(max_length=200)
    league_id = models.BigIntegerField(null=True, db_index=True)
    details = VerbatimJSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.action}: {self.subject_name}"
