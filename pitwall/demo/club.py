"""What every demo league needs: people, passed vehicles and played races."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.files import File

from accounts.models import User
from garage.models import Vehicle
from garage.services.inspections import approve_inspection
from garage.services.photos import add_photos
from garage.services.processing import process_photo
from garage.services.registrations import register_vehicle, submit_for_inspection
from league.models import Entry, League, Round, Season
from league.services.entries import enter_season
from league.services.rounds import add_round
from races.matches import match_of
from races.models import Race
from races.services.resolving import resolve_race
from races.services.turns import submit_action

RACE_NIGHT_HOUR = 19


@dataclass(frozen=True)
class Cast:
    organiser: User
    driver: User
    rivals: list[User]
    """Accounts without passwords: nobody can log in to them."""


def photograph(owner: User, vehicle: Vehicle, pictures: Sequence["File[bytes]"]) -> None:
    for photo in add_photos(owner, vehicle, pictures):
        process_photo(photo.pk)


def enter(owner: User, season: Season, vehicle: Vehicle, *, judge: User | None) -> Entry:
    """Enter with a vehicle. With no judge, it is left waiting in the queue."""
    entry = enter_season(owner, season, vehicle.driver)
    register_vehicle(owner, entry, vehicle)
    inspection = submit_for_inspection(owner, entry)
    if judge:
        approve_inspection(judge, inspection, ticked=inspection.lines)
    return entry


def weekly_rounds(actor: User, season: Season, names: Iterable[str], first: int) -> list[Round]:
    """`first` is the first round's week, counted from this one."""
    return [
        add_round(actor, season, name, _race_night(season.league, week))
        for week, name in enumerate(names, start=first)
    ]


def play(race: Race, *, until_awaited: User | None = None) -> None:
    """Have each person take the autopilot's advice, to the flag or until only one is awaited."""
    while True:
        resolve_race(race.pk)
        race.refresh_from_db()
        if race.needs_resolving:
            continue
        awaited = race.seats.filter(awaited_in_round__isnull=False).select_related("user")
        seat = next((seat for seat in awaited if seat.user != until_awaited), None)
        if seat is None or seat.user is None:
            return
        match = match_of(race)
        submit_action(seat.user, race, match.step(seat.number), match.autopilot(seat.number))


def _race_night(league: League, week: int) -> datetime:
    day = datetime.now(ZoneInfo(league.time_zone)) + timedelta(weeks=week)
    return day.replace(hour=RACE_NIGHT_HOUR, minute=0, second=0, microsecond=0)
