from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from core.collation import fold
from league.models import Driver, Season


def told_apart(drivers: Iterable[Driver]) -> dict[int, str]:
    """Names by driver id. Namesakes get their username, or a guest's number."""
    distinct = set(drivers)
    uses = Counter(fold(driver.name) for driver in distinct)
    namesakes = [driver for driver in distinct if uses[fold(driver.name)] > 1]
    prefetch_related_objects(namesakes, "user")
    names = {driver.pk: driver.name for driver in distinct}
    return names | {driver.pk: _qualified(driver) for driver in namesakes}


def menu_of(drivers: QuerySet[Driver]) -> dict[int, str]:
    """As `told_apart`, in the order given. It loads only the namesakes, so it suits long lists."""
    names = dict(drivers.values_list("pk", "name"))
    uses = Counter(map(fold, names.values()))
    shared = [pk for pk, name in names.items() if uses[fold(name)] > 1]
    return names | told_apart(Driver.objects.filter(pk__in=shared).select_related("user"))


def entrants_of(season: Season) -> dict[int, str]:
    """As `told_apart`, among everyone who has an entry in the season."""
    return menu_of(Driver.objects.filter(entries__season=season))


def name_in_league(driver: Driver) -> str:
    """One driver's name, told apart from any namesake in the league."""
    namesakes = Driver.objects.filter(league=driver.league_id, name__folded=driver.name)
    return _qualified(driver) if namesakes.exclude(pk=driver.pk).exists() else driver.name


def _qualified(driver: Driver) -> str:
    if driver.user:
        return f"{driver.name} ({driver.user.username})"
    return _("%(name)s (guest %(number)d)") % {"name": driver.name, "number": driver.pk}
