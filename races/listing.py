from django.db.models import Exists, OuterRef, QuerySet

from league.models import Revision, Sanction
from races.models import Race


def for_listing(races: QuerySet[Race]) -> QuerySet[Race]:
    """Newest first, with all that a list shows of a race and without its bulk."""
    disqualified = Sanction.objects.filter(result=OuterRef("result"), revoked_at=None)
    corrections = Revision.objects.filter(result=OuterRef("result"), number__gt=1)
    return (
        races.defer("state", "config")
        .select_related("league", "round__season", "result")
        .annotate(has_disqualification=Exists(disqualified), is_corrected=Exists(corrections))
        .prefetch_related("seats")
        .order_by("-pk")
    )


def races_for_points() -> QuerySet[Race]:
    """All but practice, cancelled and voided races."""
    races = Race.objects.filter(is_practice=False).exclude(status=Race.Status.CANCELLED)
    return races.exclude(result__void_reason__gt="")
