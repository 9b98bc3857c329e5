"""Steps that every change to a published result shares."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Conflict
from inbox.kinds import Kind
from league.models import Result
from league.services.common import lock_unfinished, mark_standings_stale
from races.access import require_runs
from races.models import Race
from races.services.locking import lock_race, record_change
from races.services.telling import organisers_of, tell


def lock_scored(actor: User, race: Race) -> tuple[Race, Result]:
    """A race and its result, held for an organiser to change while the season is unfinished."""
    race = lock_race(race.pk)
    require_runs(actor, race)
    if race.result is None:
        raise Conflict("no_result", _("This race has no result in a season."))
    lock_unfinished(race.result.round.season)
    return race, race.result


def record_amendment(actor: User, action: str, race: Race, **details: object) -> None:
    """Later races keep the grids that they began with, so their organisers are told."""
    assert race.result is not None
    round = race.result.round
    record_change(actor, action, race, **details)
    mark_standings_stale(round.season)
    later = Race.objects.filter(round__season=round.season, round__number__gt=round.number)
    begun = Q(status__in=[Race.Status.RUNNING, Race.Status.FINISHED], is_practice=False)
    if later.filter(begun).exists():
        for organiser in organisers_of(round.season.league):
            tell(organiser, Kind.RESULT_CORRECTED, race, reason=details.get("reason", ""))
