"""Whether a season takes an entry now."""

from zoneinfo import ZoneInfo

from django.db.models import Case, QuerySet, When
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from core.collation import by_name
from core.errors import Conflict
from league.models import Driver, Entry, League, Season

LIST_ORDER = (
    Case(*(When(status=status, then=rank) for rank, status in enumerate(Entry.Status.values))),
    Case(When(status=Entry.Status.WAITING, then="status_since")),
    by_name("driver__name"),
    "pk",
)
"""Entries by status and then by name, but the waiting list in its own order."""


def roster(league: League) -> QuerySet[Driver]:
    """The people who can be given a place or a seat."""
    return league.drivers.filter(is_bot=False, anonymised_at=None, left_at=None)


def place_holders(season: Season) -> QuerySet[Entry]:
    """A game's own rivals take no place."""
    return season.entries.filter(status=Entry.Status.ENTERED, driver__is_bot=False)


def waiting_list(season: Season) -> QuerySet[Entry]:
    return season.entries.filter(status=Entry.Status.WAITING).order_by("status_since", "pk")


def is_full(season: Season) -> bool:
    return season.capacity is not None and place_holders(season).count() >= season.capacity


def barrier(season: Season, entry: Entry | None = None) -> Conflict | None:
    """Why drivers cannot enter by themselves now. An invitation holds until entries close."""
    now = timezone.now()
    if season.entries_close_at and now >= season.entries_close_at:
        return Conflict("entries_closed", _("Entries have closed. An organiser can enter you."))
    if entry and entry.status == Entry.Status.INVITED:
        return None
    if season.is_by_invitation:
        return Conflict("not_invited", _("This season is by invitation. Ask an organiser for one."))
    if season.entries_open_at and now < season.entries_open_at:
        zone = season.league.time_zone
        opens = date_format(
            season.entries_open_at.astimezone(ZoneInfo(zone)), "WEEKDAY_DATETIME_FORMAT"
        )
        message = _("Entries open on %(time)s (%(zone)s).") % {"time": opens, "zone": zone}
        return Conflict("entries_not_open", message)
    return None
