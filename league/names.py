from collections import Counter
from collections.abc import Iterable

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


def _qualified(driver: Driver) -> str:
    if driver.user:
        return f"{driver.name} ({driver.user.username})"
    return _("%(name)s (guest %(number)d)") % {"name": driver.name, "number": driver.pk}
