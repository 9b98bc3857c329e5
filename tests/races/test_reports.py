import pytest

from core.errors import Conflict, Forbidden, Invalid
from inbox.kinds import Kind
from league.classification import counted
from league.models import Official
from races.models import Report
from races.services import reports, results
from tests.tables import in_order, open_table, points_in, tapped


@pytest.fixture
def table(first_round, entry, rival_entry):
    return open_table(first_round, entry, rival_entry)


@pytest.fixture
def report(table, entry, rival_entry):
    return reports.submit_report(entry.driver.user, table, in_order(entry, rival_entry))


def test_a_report_counts_once_another_driver_confirms_it(pages, season, report, driver, rival):
    assert counted(season) == []
    assert rival.user.notices.get().kind == Kind.RESULT_TO_CONFIRM
    assert "Result to confirm" in pages(rival.user).get("/").text
    assert "Result to confirm" not in pages(driver.user).get("/").text

    page = pages(rival.user).post(f"/reports/{report.pk}/confirm/", follow=True)

    assert "Reported by owner, confirmed by rival." in page.text
    assert points_in(season) == [("Owner", 9), ("Rival", 6)]


def test_a_table_without_a_report_is_on_its_drivers_home_pages(pages, table, driver, organiser):
    assert "Result to report" in pages(driver.user).get("/").text
    assert "Result to report" not in pages(organiser).get("/").text


def test_not_even_an_organiser_confirms_their_own_report(league, report, driver):
    Official.objects.create(league=league, user=driver.user, role=Official.Role.ORGANISER)
    with pytest.raises(Forbidden):
        reports.confirm_report(driver.user, report)


def test_only_the_table_and_organisers_take_part(pages, report, judge):
    client = pages(judge)
    assert client.get(f"/races/{report.race_id}/result/").status_code == 403
    for answer in ["confirm", "dispute"]:
        assert client.post(f"/reports/{report.pk}/{answer}/", {"reason": "No"}).status_code == 403


def test_a_dispute_waits_for_an_organiser(pages, organiser, season, report, entry, rival_entry):
    rival = rival_entry.driver.user
    pages(rival).post(f"/reports/{report.pk}/dispute/", {"reason": "I won"})
    assert organiser.notices.get().kind == Kind.RESULT_DISPUTED
    assert "Dispute to settle" in pages(organiser).get("/").text
    with pytest.raises(Conflict, match="disputed"):
        reports.confirm_report(rival, report)
    with pytest.raises(Conflict, match="disputed"):
        reports.submit_report(entry.driver.user, report.race, in_order(entry, rival_entry))

    pages(organiser).post(f"/races/{report.race_id}/result/", tapped(rival_entry, entry))

    assert points_in(season) == [("Rival", 9), ("Owner", 6)]
    assert Report.objects.get().status == Report.Status.REPLACED


def test_an_organiser_can_uphold_a_disputed_report(organiser, season, report, rival):
    reports.dispute_report(rival.user, report, "I won")
    reports.confirm_report(organiser, report)
    assert points_in(season) == [("Owner", 9), ("Rival", 6)]


def test_a_replaced_report_cannot_be_confirmed_unseen(report, entry, rival_entry):
    swapped = in_order(rival_entry, entry)
    with pytest.raises(Conflict, match="just reported"):
        reports.submit_report(rival_entry.driver.user, report.race, swapped)
    reports.submit_report(entry.driver.user, report.race, swapped)
    with pytest.raises(Conflict, match="replaced"):
        reports.confirm_report(rival_entry.driver.user, report)


def test_everyone_seated_needs_a_line(organiser, table, entry):
    with pytest.raises(Invalid) as refused:
        results.enter_result(organiser, table, in_order(entry))
    assert refused.value.reasons == ["Rival needs a place or a status."]


def test_a_substitute_is_recorded_through_a_correction(
    organiser, season, first_round, entry, rival_entry, guest
):
    first_round.substitutes.create(entry=entry, driver=guest)
    race = results.report_race(organiser, first_round, in_order(entry, rival_entry))
    results.correct_report(organiser, race, in_order(rival_entry, entry), "Swapped")
    assert [line.driven_by_id for line in counted(season)] == [None, guest.pk]


def test_reporting_by_api(api, organiser, table, entry, rival_entry):
    placings = [{"entry": entry.pk, "place": 1}, {"entry": rival_entry.pk, "status": "dnf"}]
    owner, rival = api(entry.driver.user), api(rival_entry.driver.user)
    report = owner.post("/api/v1/reports/", {"race": table.pk, "placings": placings}).json()
    address = f"/api/v1/reports/{report['id']}/"
    assert owner.post(f"{address}confirm/").status_code == 403
    assert rival.post(f"{address}dispute/", {"reason": "No"}).json()["disputed_by"] == "rival"

    outright = f"/api/v1/races/{table.pk}/result/"
    assert rival.post(outright, {"placings": placings}).status_code == 403
    assert api(organiser).post(outright, {"placings": placings}).json()["status"] == "finished"


def test_a_private_leagues_report_is_not_found(api, pages, private_league, report, outsider):
    assert api(outsider).get(f"/api/v1/reports/{report.pk}/").status_code == 404
    assert pages(outsider).post(f"/reports/{report.pk}/confirm/").status_code == 404
