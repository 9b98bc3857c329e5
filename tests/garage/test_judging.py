import pytest
from django.urls import reverse

from garage.eligibility import clearance, progress_of
from garage.services.registrations import register_vehicle, unregister_vehicle
from garage.services.vehicles import add_vehicle
from league.services.seasons import finish_season
from tests.league.refusals import refused


@pytest.fixture
def second(inspection, rival, rival_entry, photograph):
    vehicle = add_vehicle(rival.user, rival, name="Blue Jay", game="heat")
    photograph(vehicle)
    register_vehicle(rival.user, rival_entry, vehicle)
    return progress_of(rival_entry).latest


def test_a_decision_leads_to_the_next_and_round_to_what_was_skipped(
    judge, inspection, second, pages
):
    client = pages(judge)
    page = client.get(inspection.get_absolute_url()).text
    assert "2 inspections left" in page
    assert f'href="{second.get_absolute_url()}"' in page
    answer = client.post(second.get_absolute_url(), {"reasons": "Primer"}, follow=True)
    assert answer.redirect_chain == [(inspection.get_absolute_url(), 302)]
    assert "1 inspection left" in answer.text
    last = client.post(inspection.get_absolute_url(), {"approve": "", "ticked": inspection.lines})
    assert last.url == reverse("garage:queue", args=["test"])


def test_a_judge_who_comes_second_keeps_their_words_and_moves_on(
    organiser, second, approval, pages
):
    page = pages(organiser).post(approval.get_absolute_url(), {"reasons": "Bare plastic"}).text
    assert "Bare plastic" in page
    assert "Next inspection" in page


def test_unregistering_takes_a_vehicle_out_of_the_queue(owner, entry, vehicle, inspection, pages):
    address = reverse("garage:unregister", args=[entry.pk])
    assert address in pages(owner).get(vehicle.get_absolute_url()).text
    pages(owner).post(address)
    inspection.refresh_from_db()
    assert not inspection.is_waiting
    assert progress_of(entry).vehicle is None


def test_an_approval_counts_again_when_its_vehicle_returns(
    owner, organiser, entry, vehicle, approval, api
):
    registration = vehicle.registrations.get()
    assert api(owner).delete(f"/api/v1/registrations/{registration.pk}/").status_code == 204
    assert clearance(entry).missing
    register_vehicle(owner, entry, vehicle)
    assert clearance(entry).inspection == approval
    finish_season(organiser, entry.season)
    with refused("season_finished"):
        unregister_vehicle(owner, entry)
