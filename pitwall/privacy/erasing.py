"""Removing what is a person's own, and putting an anonymous name on what has to stay."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core import audit
from core.models import AuditEntry
from garage.models import Inspection, Kit, Photo, Story, StoryPhoto, Vehicle
from garage.services.common import delete_photos
from history.models import Debrief
from inbox.kinds import Kind
from inbox.models import Notice
from league.models import Driver, Entry, League, Sanction, Signing
from league.models.leagues import new_invitation
from league.services.leagues import free_slug
from pitwall.privacy.footprint import Footprint, ids
from pitwall.privacy.names import Redactor, former_driver, former_vehicle, past_drivers
from races.models import Race, Report, Seat


def erase_drivers(footprint: Footprint) -> None:
    for driver in Driver.objects.filter(pk__in=footprint.drivers):
        driver.name, driver.claim_hash = former_driver(driver.pk), ""
        driver.anonymised_at = timezone.now()
        driver.save()
        audit.record(None, "driver.anonymised", driver, league_id=driver.league_id)
    trail = AuditEntry.objects.filter(league_id__in=footprint.leagues)
    for pk in past_drivers(footprint):
        for entry in trail.filter(subject_type="league.driver", subject_id=pk):
            entry.subject_name = former_driver(pk)
            entry.details.pop("old_name", None)
            entry.save()
    entries = Entry.objects.filter(driver__in=footprint.drivers)
    theirs = [
        model._default_manager.filter(entry__in=entries) for model in (Signing, Sanction, Kit)
    ]
    for rows in (entries, *theirs):
        for row in rows:
            _rename_subject(trail, row._meta.label_lower, row.pk, str(row))


def erase_seats(footprint: Footprint) -> None:
    seats = list(Seat.objects.filter(pk__in=footprint.seats))
    for seat in seats:
        in_no_league = _("Former driver (car %(number)d)") % {"number": seat.car_number}
        seat.name = former_driver(seat.driver_id) if seat.driver_id else in_no_league
    Seat.objects.bulk_update(seats, ["name"], batch_size=500)
    Debrief.objects.filter(seat__in=footprint.seats).delete()


def erase_garage(footprint: Footprint) -> None:
    """A vehicle that has raced keeps its builds, and the approvals under which it raced."""
    stories = Story.objects.filter(entry__driver__in=footprint.drivers)
    vehicles = Vehicle.objects.filter(driver__in=footprint.drivers)
    delete_photos(StoryPhoto.objects.filter(story__in=stories))
    delete_photos(Photo.objects.filter(vehicle__in=vehicles))
    stories.delete()
    Inspection.objects.filter(vehicle__in=vehicles, seats=None).delete()
    vehicles.filter(seats=None).delete()
    for vehicle in vehicles:
        blank = {"name": former_vehicle(vehicle.pk), "story": "", "pins": []}
        vehicles.filter(pk=vehicle.pk).update(**blank)
        vehicle.inspections.update(**blank, reasons="")
    trail = AuditEntry.objects.filter(league_id__in=footprint.leagues)
    for pk in footprint.vehicles:
        _rename_subject(trail, "garage.vehicle", pk, former_vehicle(pk))
    for pk in footprint.stories:
        _rename_subject(trail, "garage.story", pk, _("(removed)"))


def erase_friendly_names(footprint: Footprint) -> None:
    """Of those that they opened. One that was handed over to them has another's name."""
    opened = AuditEntry.objects.filter(actor=footprint.user, action="race.created")
    races = Race.objects.filter(round=None, pk__in=ids(opened, "subject_id"))
    races.update(name=_("Friendly"))
    links = [race.get_absolute_url() for race in races.only("pk")]
    Notice.objects.filter(link__in=links).update(about=_("Friendly"))
    trail = AuditEntry.objects.filter(subject_type="races.race", subject_id__in=ids(races))
    trail.update(subject_name=_("Friendly"))


def erase_objections(footprint: Footprint) -> None:
    """A dispute stands until an organiser settles it, but without their words."""
    disputed = Report.objects.filter(disputed_by=footprint.user)
    for report in disputed.select_related("race"):
        told = Notice.objects.filter(kind=Kind.RESULT_DISPUTED, link=report.race.get_absolute_url())
        told.filter(params__reason=report.objection).update(params={})
    disputed.update(objection=_("(removed)"))
    AuditEntry.objects.filter(actor=footprint.user, action="report.disputed").update(details={})


def close_league(league: League, redact: Redactor) -> None:
    """One that is left with nobody keeps its results. A solo league is named after its founder."""
    trail = AuditEntry.objects.filter(league_id=league.pk, subject_type="league.league")
    names = [league.name, *trail.values_list("subject_name", flat=True)]
    if redact(names) != names:  # The slug comes from the first name that it had.
        league.name = redact(league.name)[:80]
        league.slug = free_slug(league.name)
    league.description, league.invitation = "", new_invitation()
    league.save()
    trail.update(subject_name=league.name, details={})


def erase_account(user: User) -> None:
    for session in Session.objects.iterator():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
    acts = AuditEntry.objects.filter(actor=user)
    acts.filter(subject_type__in=["accounts.user", "accounts.token"]).delete()
    acts.update(by_former_member=True)
    audit.record(None, "account.deleted", User(pk=user.pk, username=_("Former member")))
    user.delete()


def _rename_subject(trail: QuerySet[AuditEntry], label: str, pk: int, name: str) -> None:
    trail.filter(subject_type=label, subject_id=pk).update(subject_name=name[:200])
