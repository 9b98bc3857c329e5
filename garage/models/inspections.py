from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from garage.limits import MAX_REASONS_LENGTH
from garage.models.vehicles import Photo, Vehicle
from league.models import Entry


class Registration(models.Model):
    """The vehicle that an entry means to race."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="registration")
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, related_name="registrations")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.vehicle} for {self.entry}"


class Inspection(models.Model):
    """A vehicle as it was put before the judges, and their decision.

    The name, story and photos never change. Editing a vehicle that is waiting supersedes its
    inspection with a new one, so an inspection's id says exactly what a judge saw.
    """

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for a judge")
        APPROVED = "approved", _("Approved")
        SENT_BACK = "sent_back", _("Sent back")
        SUPERSEDED = "superseded", _("Superseded")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="inspections")
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, related_name="inspections")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    name = models.CharField(max_length=80)
    story = models.TextField(blank=True)
    photos = models.ManyToManyField(Photo, related_name="inspections")
    submitted_at = models.DateTimeField(default=timezone.now)

    checklist = models.JSONField(default=list, help_text="As it stood at the decision.")
    ticked = models.JSONField(default=list)
    reasons = models.TextField(_("reasons"), max_length=MAX_REASONS_LENGTH, blank=True)
    judge = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["entry"], condition=models.Q(status="waiting"), name="one_waiting_each"
            )
        ]

    def __str__(self) -> str:
        return f"Inspection of {self.name}"

    def get_absolute_url(self) -> str:
        return reverse("garage:inspection", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_processing(self) -> bool:
        return self.is_waiting and not all(photo.is_ready for photo in self.photos.all())

    @property
    def lines(self) -> list[str]:
        """The checklist to judge by, or the one that it was judged by."""
        return list(self.entry.season.checklist if self.is_waiting else self.checklist)

    @property
    def unticked(self) -> list[str]:
        return [line for line in self.lines if line not in self.ticked]

    @property
    def shows_vehicle_as_it_is(self) -> bool:
        vehicle = self.vehicle
        seen = (self.name, self.story, set(self.photos.all()))
        return seen == (vehicle.name, vehicle.story, set(vehicle.current_photos))
