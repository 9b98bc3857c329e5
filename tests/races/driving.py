from races.matches import match_of
from races.models import Race
from races.services import turns
from races.services.resolving import resolve_race


def decision(race, seat):
    """A seat's current step, and a legal answer to it."""
    race.refresh_from_db()
    match = match_of(race)
    return match.step(seat), match.autopilot(seat)


def play_to_the_flag(race):
    """Act for every person in turn, and do the worker's part."""
    race.refresh_from_db()
    while race.status == Race.Status.RUNNING:
        if race.needs_resolving:
            resolve_race(race.pk)
        else:
            seat = race.seats.filter(awaited_in_round__isnull=False).first()
            turns.submit_action(seat.user, race, *decision(race, seat.number))
        race.refresh_from_db()
