"""The lists that several pages show."""

from django.db.models import QuerySet

from garage.eligibility import Progress, with_progress
from garage.models import Photo, Vehicle
from league.models import Entry, League


def for_tiles(vehicles: QuerySet[Vehicle]) -> QuerySet[Vehicle]:
    return vehicles.select_related("driver").prefetch_related("photos").order_by("-id")


def on_show(league: League) -> QuerySet[Vehicle]:
    """The league's vehicles that have a photo, or are about to."""
    photos = Photo.objects.filter(is_removed=False).exclude(status=Photo.Status.REFUSED)
    vehicles = Vehicle.objects.filter(driver__league=league, pk__in=photos.values("vehicle"))
    return for_tiles(vehicles)


def progress_list(entries: QuerySet[Entry]) -> list[Progress]:
    loaded = with_progress(entries).prefetch_related("driver__vehicles")
    return [Progress(entry) for entry in loaded.order_by("-season", "driver__name")]
