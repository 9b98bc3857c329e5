import pytest

from garage.eligibility import clearance
from garage.services.inspections import send_back_inspection
from garage.services.prices import set_season_options
from league.services.seasons import start_season


@pytest.fixture
def addresses(organiser, judge, season, vehicle, inspection):
    set_season_options(organiser, season, secret_builds=True)
    send_back_inspection(judge, inspection, reasons="I cannot find the big shoota.")
    return [
        vehicle.get_absolute_url(),
        vehicle.build.get_absolute_url(),
        vehicle.build.card_url,
        inspection.get_absolute_url(),
        f"/api/v1/vehicles/{vehicle.pk}/pins/",
        f"/api/v1/builds/{vehicle.build_id}/",
        "/api/v1/builds/",
        "/api/v1/inspections/",
        "/api/v1/registrations/",
    ]


def revealing(client, addresses):
    return [address for address in addresses if "shoota" in client.get(address).text]


@pytest.mark.parametrize("who", ["anonymous", "rival"])
def test_others_see_nothing_until_the_start(pages, people, who, organiser, season, addresses):
    assert revealing(pages(people[who]), [*addresses, season.get_absolute_url()]) == []
    start_season(organiser, season)
    assert revealing(pages(people[who]), addresses) == addresses


@pytest.mark.parametrize("who", ["owner", "judge"])
def test_the_owner_and_judges_see_it(pages, people, who, addresses):
    assert revealing(pages(people[who]), addresses[:-1]) == addresses[:-1]


def test_it_cannot_be_cloned_or_raced(pages, rival, entry, vehicle, addresses):
    assert pages(rival.user).post(f"/builds/{vehicle.build_id}/clone/").status_code == 404
    assert clearance(entry).missing == [
        "Rust Bucket was sent back, and needs a new inspection.",
        "Builds are secret until Spring starts, so it must start first.",
    ]
