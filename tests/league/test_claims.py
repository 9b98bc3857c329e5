import pytest

from core.models import AuditEntry
from league.models import Driver, Entry
from league.services.claims import claim_driver, issue_claim
from league.standings import table_of
from tests.league.refusals import refused


@pytest.fixture
def token(organiser, guest):
    return issue_claim(organiser, guest)


@pytest.fixture
def guest_entry(season, guest):
    return Entry.objects.create(season=season, driver=guest)


def test_a_link_works_once(token, guest, outsider, rival):
    assert claim_driver(outsider, token) == guest == outsider.drivers.get()
    with refused("unknown_claim"):
        claim_driver(rival.user, token)


def test_a_new_link_replaces_the_old(token, organiser, guest, outsider):
    issue_claim(organiser, guest)
    with refused("unknown_claim"):
        claim_driver(outsider, token)


def test_an_empty_token_claims_nobody(guest, outsider):
    with refused("unknown_claim"):
        claim_driver(outsider, "")


def test_the_secret_is_not_stored(token):
    assert token not in str([*Driver.objects.values(), *AuditEntry.objects.values()])


def test_a_driver_with_an_account_has_no_link(organiser, driver):
    with refused("not_a_guest"):
        issue_claim(organiser, driver)


@pytest.mark.parametrize("has_entered", [False, True])
def test_a_claimant_who_already_drives_gets_the_guests_results(
    has_entered, token, guest_entry, driver, season, race, workers
):
    if has_entered:
        Entry.objects.create(season=season, driver=driver)
    race(guest_entry)
    with workers():
        assert claim_driver(driver.user, token) == driver
    assert [(row.entry.driver, row.points) for row in table_of(season)] == [(driver, 9)]
    assert list(season.league.drivers.all()) == [driver]


def test_a_merge_brings_what_other_apps_keep_for_the_guest(token, guest, driver):
    vehicle = guest.vehicles.create(name="Borrowed", game="heat")
    claim_driver(driver.user, token)
    assert driver.vehicles.get() == vehicle


def test_records_that_both_raced_in_a_season_stay_apart(token, guest_entry, entry, race, outsider):
    race(guest_entry, entry)
    with refused("cannot_merge") as problem:
        claim_driver(entry.driver.user, token)
    assert "Spring" in problem.value.message
    assert claim_driver(outsider, token) == guest_entry.driver


def test_the_page_claims_only_on_a_post_even_in_a_private_league(
    private_league, guest, organiser, outsider, pages
):
    link = pages(organiser).post(f"/drivers/{guest.pk}/claim-link/").context["link"]
    assert "Sign up" in pages().get(link).text
    assert "/accounts/login/" in pages().post(link).url
    assert "Are you Guest?" in pages(outsider).get(link).text
    assert not outsider.drivers.exists()
    assert "The record is now yours." in pages(outsider).post(link, follow=True).text
    assert pages(outsider).get(link).status_code == 404


def test_claiming_by_api(private_league, guest, organiser, outsider, api):
    link = api(organiser).post(f"/api/v1/drivers/{guest.pk}/claim-link/").json()
    claimed = api(outsider).post("/api/v1/drivers/claim/", {"token": link["token"]}).json()
    assert (claimed["id"], claimed["username"]) == (guest.pk, "outsider")
    assert api(outsider).post("/api/v1/drivers/claim/", link).status_code == 404


def test_going_back_to_a_claimed_link_opens_the_record(organiser, guest, outsider, rival, pages):
    link, client = f"/claim/{issue_claim(organiser, guest)}/", pages(outsider)
    client.post(link)
    assert client.get(link).url == client.post(link).url == guest.get_absolute_url()
    assert pages(rival.user).get(link).status_code == 404


def test_records_that_both_stand_in_for_a_round_stay_apart(
    token, guest, driver, season, first_round, rival_entry
):
    other = season.entries.create(driver=season.league.drivers.create(name="Absent"))
    first_round.substitutes.create(entry=rival_entry, driver=guest)
    first_round.substitutes.create(entry=other, driver=driver)
    with refused("cannot_merge") as problem:
        claim_driver(driver.user, token)
    assert "side by side" in problem.value.message
    assert guest.substitutions.get().entry == rival_entry
