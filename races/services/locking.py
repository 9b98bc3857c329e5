from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core import audit, prepared
from core.errors import Conflict, Removed
from core.locks import locking
from races.models import Race


def lock_race(race_id: int) -> Race:
    """The race as it now stands, held until the transaction ends. Every write starts here."""
    if not (found := _locked(race_id)):
        raise Removed
    return found[0]


lock = lock_race
"""The name under which it was released."""


@prepared.Select
def _locked(race_id: int) -> QuerySet[Race]:
    return locking(Race.objects.filter(pk=race_id))


def require_status(race: Race, status: Race.Status) -> None:
    if race.status == status:
        return
    reasons = {
        Race.Status.OPEN: _("This race has not started yet."),
        Race.Status.RUNNING: _("This race has already started."),
        Race.Status.FINISHED: _("This race has finished."),
        Race.Status.CANCELLED: _("This race was cancelled."),
    }
    raise Conflict(f"race_{race.status}", reasons[Race.Status(race.status)])


def save_change(race: Race, *only: str) -> None:
    """Save a locked race under a new version, which tells those polling it to look again.

    A caller that knows which fields it has changed can name them. SQLite rewrites the indexes
    of every field that is saved, changed or not.
    """
    marks = ("version",) if race.figures_stale else ("version", "figures_stale")
    race.version += 1
    race.figures_stale = True
    if only:
        prepared.update(race, *marks, *only)
    else:
        race.save()


def record_change(actor: User | None, action: str, race: Race, **details: object) -> None:
    save_change(race)
    audit.record(actor, action, race, league_id=race.league_id, **details)
