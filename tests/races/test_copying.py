from datetime import UTC, date, datetime

import pytest

from garage.models import Campaign, SeasonOptions
from league.models import Season
from races.services.copying import copy_season
from tests.league.refusals import refused


def test_a_copy_has_the_settings_and_the_calendar(organiser, season):
    winter = datetime(2027, 1, 7, 19, tzinfo=UTC)
    season.status, season.best, season.capacity, season.entries_close_at = "finished", 3, 8, winter
    season.save()
    season.rounds.create(number=1, name="Opener", starts_at=winter, multiplier=2)
    season.teams.create(name="Reds")
    SeasonOptions.objects.create(season=season, secret_builds=True)
    Campaign.objects.create(season=season, starting_funds=70, settled_to=winter)

    copy_season(organiser, season, name="Summer", starts_on=date(2027, 7, 1))

    copy = Season.objects.get(name="Summer")
    round = copy.rounds.get()
    assert (copy.status, copy.best, copy.capacity) == ("open", 3, 8)
    assert (round.name, round.multiplier, copy.teams.get().name) == ("Opener", 2, "Reds")
    assert round.starts_at == copy.entries_close_at == datetime(2027, 7, 1, 18, tzinfo=UTC)
    assert copy.garage_options.secret_builds
    assert (copy.campaign.starting_funds, copy.campaign.settled_to) == (70, None)
    with refused("name_taken"):
        copy_season(organiser, season, name="Summer")


@pytest.mark.parametrize(
    ("drivers", "statuses"), [("nobody", []), ("invite", ["invited"]), ("enter", ["entered"] * 2)]
)
def test_its_drivers_can_come_along(drivers, statuses, organiser, season, entry, rival, guest):
    season.entries.create(driver=guest)
    season.entries.create(driver=rival, status="withdrawn")
    copy = copy_season(organiser, season, name="Summer", drivers=drivers)
    assert [each.status for each in copy.entries.all()] == statuses
