from django.db.models import QuerySet

from races.models import Race


def for_listing(races: QuerySet[Race]) -> QuerySet[Race]:
    """Newest first, with all that a list shows of a race and without its bulk."""
    return (
        races.defer("state", "config")
        .select_related("league", "round__season")
        .prefetch_related("seats")
        .order_by("-pk")
    )
