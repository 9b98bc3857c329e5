"""Taking and leaving a seat before the start."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Conflict, Forbidden, Invalid
from league.services.drivers import join_league
from races import access
from races.models import Race, Seat
from races.services.locking import lock, record_change, require_status
from races.services.seating import check_entries, lock_open_round, seat_entry


@transaction.atomic
def join_race(actor: User, race: Race, *, invitation: str = "") -> Seat:
    """Take the first free seat. Joining twice is joining once."""
    race = lock(race.pk)
    if seat := access.seat_of(actor, race):
        return seat
    require_status(race, Race.Status.OPEN)
    seat = Seat(race=race, user=actor, name=actor.username)
    if race.round:
        entry = lock_open_round(race.round).season.entries.filter(driver__user=actor).first()
        if entry is None:
            raise Invalid("not_entered", _("Enter the season first."))
        check_entries(race, [entry])
        seat_entry(seat, entry)
    elif race.league:
        seat.driver = join_league(actor, race.league)
        seat.name = seat.driver.name
    elif not (access.is_invited(race, invitation) or access.runs(actor, race)):
        raise Forbidden(_("This race is by invitation. Ask its host for the link."))
    free = set(range(race.cars)) - set(race.seats.values_list("number", flat=True))
    if not free:
        raise Conflict("race_full", _("Every seat is taken."))
    seat.number = min(free)
    seat.save()
    record_change(actor, "race.joined", race, driver=seat.name)
    return seat


@transaction.atomic
def leave_race(actor: User, race: Race, number: int | None = None) -> None:
    """Give up one's own seat. Whoever runs the race may instead name another's, by its number."""
    race = lock(race.pk)
    seat = access.seat_of(actor, race)
    if number is not None and (seat is None or seat.number != number):
        access.require_runs(actor, race)
        seat = race.seats.filter(number=number).first()
    require_status(race, Race.Status.OPEN)
    if seat:
        seat.delete()
        record_change(actor, "race.left", race, driver=seat.name)
