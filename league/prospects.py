"""Which seasons lie ahead of a driver."""

from accounts.models import User
from league.admission import barrier
from league.models import Driver, Entry, Season


def open_to(user: User) -> list[Season]:
    """The seasons of the user's leagues that they could enter now, and have never been in."""
    own = Entry.objects.filter(driver__user=user).values("season")
    leagues = Driver.objects.filter(user=user, left_at=None).values("league")
    seasons = Season.objects.filter(league__in=leagues, is_by_invitation=False)
    seasons = seasons.exclude(status=Season.Status.FINISHED).exclude(pk__in=own)
    return [each for each in seasons.select_related("league").order_by("-pk") if not barrier(each)]


def season_ahead(driver: Driver) -> Season | None:
    """Where a driver who has just joined goes next, if there is only one such season."""
    assert driver.user is not None
    entries = driver.entries.exclude(season__status=Season.Status.FINISHED)
    live = entries.filter(status__in=[Entry.Status.ENTERED, Entry.Status.INVITED])
    seasons = [entry.season for entry in live.select_related("season")] or [
        season for season in open_to(driver.user) if season.league_id == driver.league_id
    ]
    return seasons[0] if len(seasons) == 1 else None
