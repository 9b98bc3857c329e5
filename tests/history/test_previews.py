import re

import pytest

from garage.models import Photo, Vehicle
from history.templatetags.preview_tags import race_preview
from races.models import Race


@pytest.fixture
def vehicle(driver):
    vehicle = Vehicle.objects.create(driver=driver, name='"Red" <Kite>', game="heat")
    Photo.objects.create(vehicle=vehicle, status="ready", width=2000, height=1500)
    return vehicle


@pytest.fixture
def race(league, driver, first_round):
    return Race.objects.create(
        league=league, round=first_round, name="Sprint", game="heat", cars=2, mode="reported"
    )


def preview(client, row):
    page = client.get(row.get_absolute_url())
    assert page.status_code == 200
    return dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page.text))


def test_a_vehicle_shows_its_photo(pages, settings, vehicle):
    settings.SITE_URL = "https://club.example"
    tags = preview(pages(), vehicle)
    assert tags["title"] == "&quot;Red&quot; &lt;Kite&gt;"
    assert tags["url"] == f"https://club.example/vehicles/{vehicle.pk}/"
    assert tags["image"] == f"https://club.example/photos/{vehicle.cover.pk}/large.webp"


def test_a_race_says_how_it_stands(pages, race):
    assert preview(pages(), race)["description"].startswith("Taking seats · Test League")


def test_nothing_private_has_one(pages, private_league, driver, vehicle, race):
    member = pages(driver.user)
    assert preview(member, vehicle) == preview(member, race) == {}


def test_a_friendly_outside_any_league_has_none(driver):
    assert race_preview(Race(host=driver.user, name="Sprint", game="heat")) is None
