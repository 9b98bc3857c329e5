from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from league.models import Driver


def told_apart(drivers: Iterable[Driver]) -> dict[int, str]:
    """Names by driver id. Namesakes get their username, or a guest's number."""
    distinct = set(drivers)
    uses = Counter(driver.name.casefold() for driver in distinct)
    return {
        driver.pk: _qualified(driver) if uses[driver.name.casefold()] > 1 else driver.name
        for driver in distinct
    }


def menu_of(drivers: QuerySet[Driver]) -> dict[int, str]:
    """As `told_apart`, in the order given. It loads only the namesakes, so it suits long lists."""
    names = dict(drivers.values_list("pk", "name"))
    uses = Counter(map(str.casefold, names.values()))
    shared = [pk for pk, name in names.items() if uses[name.casefold()] > 1]
    return names | told_apart(Driver.objects.filter(pk__in=shared).select_related("user"))


def name_in_league(driver: Driver) -> str:
    """One driver's name, told apart from any namesake in the league."""
    namesakes = Driver.objects.filter(league=driver.league_id, name__iexact=driver.name)
    return _qualified(driver) if namesakes.exclude(pk=driver.pk).exists() else driver.name


def _qualified(driver: Driver) -> str:
    if driver.user:
        return f"{driver.name} ({driver.user.username})"
    return _("%(name)s (guest %(number)d)") % {"name": driver.name, "number": driver.pk}
