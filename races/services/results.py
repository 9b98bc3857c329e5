"""Results: typed in from a table, corrected, and handed to the league."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Conflict, Invalid
from garage.services.kits import record_kit
from league.access import require_organiser
from league.models import Round
from league.services.results import Line, publish_result
from races.access import require_runs
from races.matches import match_of
from races.models import Race, Seat
from races.services.locking import lock, record_change
from races.services.seating import check_entries, lock_open_round, seat_entry


@transaction.atomic
def report_race(actor: User, round: Round, lines: Sequence[Line], name: str = "") -> Race:
    """Record a race that was played at a table."""
    season = round.season
    require_organiser(actor, season.league)
    race = Race(
        league=season.league,
        round=lock_open_round(round),
        host=actor,
        name=name or round.name,
        game=season.game,
        mode=Race.Mode.REPORTED,
        status=Race.Status.FINISHED,
        finished_at=timezone.now(),
    )
    _classify(actor, race, lines, reason="")
    record_change(actor, "race.reported", race)
    return race


@transaction.atomic
def correct_report(actor: User, race: Race, lines: Sequence[Line], reason: str = "") -> Race:
    """Replace a typed-in result. The league keeps the earlier one as a revision."""
    race = lock(race.pk)
    require_runs(actor, race)
    if race.mode != Race.Mode.REPORTED or race.round is None:
        raise Conflict("not_reported", _("Only a result that was typed in can be corrected."))
    lock_open_round(race.round)
    _classify(actor, race, lines, reason)
    record_change(actor, "race.corrected", race, reason=reason)
    return race


def publish(race: Race) -> None:
    """Give a finished race's places and kits to its season. The autopilot scores nothing."""
    assert race.round is not None
    seats = list(race.seats.select_related("entry"))
    lines = [Line(seat.entry, seat.outcome, seat.place, seat.bonus) for seat in seats if seat.entry]
    for placing in match_of(race).result() or ():
        if placing.kit is not None and (entry := seats[placing.seat].entry):
            record_kit(None, entry, placing.kit)
    race.result = publish_result(None, race.round, lines)
    race.save(update_fields=["result"])


def _classify(actor: User, race: Race, lines: Sequence[Line], reason: str) -> None:
    assert race.round is not None
    if not lines:
        raise Invalid("empty_result", _("Give at least one driver a place or a status."))
    # Whoever was rightly seated stays so, even if they have since withdrawn or changed vehicle.
    seated = {seat.entry_id: seat for seat in race.seats.all()} if race.pk else {}
    check_entries(race, [line.entry for line in lines if line.entry.pk not in seated])
    race.result = publish_result(actor, race.round, lines, result=race.result, reason=reason)
    race.cars = len(lines)
    race.save()
    race.seats.all().delete()
    in_order = sorted(lines, key=lambda line: (line.place is None, line.place or 0))
    for number, line in enumerate(in_order):
        seat = seated.get(line.entry.pk) or seat_entry(Seat(race=race), line.entry)
        seat.number, seat.rank = number, number + 1
        seat.outcome, seat.place, seat.bonus = line.status, line.place, line.bonus
        seat.save()
