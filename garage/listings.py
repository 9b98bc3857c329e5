"""The lists that several pages show."""

from django.db.models import QuerySet

from garage.access import live_entries
from garage.eligibility import Progress, with_progress
from garage.models import Build, Inspection, Photo, Prices, Vehicle
from league.models import Entry, League


def for_tiles(vehicles: QuerySet[Vehicle]) -> QuerySet[Vehicle]:
    return vehicles.select_related("driver").prefetch_related("photos").order_by("-id")


def on_show(league: League) -> QuerySet[Vehicle]:
    """The league's vehicles that have a photo, or are about to."""
    photos = Photo.objects.filter(is_removed=False).exclude(status=Photo.Status.REFUSED)
    vehicles = Vehicle.objects.filter(driver__league=league, pk__in=photos.values("vehicle"))
    return for_tiles(vehicles)


def prices_for(vehicle: Vehicle) -> Prices:
    """Those of the newest season that it is registered for, or else the league's."""
    entries = live_entries().filter(registration__vehicle=vehicle).order_by("-season")
    if entry := entries.select_related("season__league", "season__garage_options").first():
        return Prices.of_season(entry.season)
    return Prices.of_league(vehicle.driver.league, vehicle.game)


def prices_of_build(build: Build) -> Prices:
    """An old revision that passed an inspection keeps that season's prices."""
    if build.pk != build.vehicle.build_id:
        passed = build.inspections.filter(status__in=Inspection.PASSES).first()
        if passed:
            return passed.prices
    return prices_for(build.vehicle)


def progress_list(entries: QuerySet[Entry]) -> list[Progress]:
    loaded = with_progress(entries).prefetch_related("driver__vehicles")
    return [Progress(entry) for entry in loaded.order_by("-season", "driver__name")]
