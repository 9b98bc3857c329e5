"""Who drives for which entry in a round."""

from accounts.current import Viewer
from league.models import Driver, Entry, Round


def driver_for(entry: Entry, round: Round) -> Driver:
    substitute = round.substitutes.filter(entry=entry).select_related("driver").first()
    return substitute.driver if substitute else entry.driver


def entry_of(viewer: Viewer, round: Round) -> Entry | None:
    """The entry for which the viewer stands in, or else their own."""
    if viewer.pk is None:
        return None
    entries = round.season.entries.select_related("driver")
    standing_in = round.substitutes.filter(driver__user=viewer.pk).values("entry")
    return (
        entries.filter(pk__in=standing_in).first() or entries.filter(driver__user=viewer.pk).first()
    )
