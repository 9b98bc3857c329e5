import pytest

from core.models import AuditEntry
from league import access
from league.services.drivers import add_guest, join_league, rename_driver
from league.services.leagues import edit_league, found_league, renew_invitation
from league.services.officials import appoint_official, remove_official
from tests.league.refusals import refused


def test_the_founder_organises_and_is_on_record(outsider):
    league = found_league(outsider, name=" Kör Club ", time_zone="Europe/Istanbul")
    assert (league.name, league.slug) == ("Kör Club", "kor-club")
    assert access.is_organiser(outsider, league)
    assert AuditEntry.objects.get(league_id=league.pk).actor == outsider


@pytest.mark.parametrize("name", ["Test", "New", "赛车", "x" * 80])
def test_any_name_gets_a_page_of_its_own(name, league, outsider, pages):
    founded = found_league(outsider, name=name)
    assert pages().get(founded.get_absolute_url()).context["league"] == founded


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "Europe"])
def test_an_unknown_time_zone_is_refused(zone, league, organiser):
    with refused("unknown_time_zone"):
        edit_league(organiser, league, time_zone=zone)


def test_appointing_again_changes_the_role(league, organiser, outsider):
    appoint_official(organiser, league, "OUTSIDER", "judge")
    assert not access.is_organiser(outsider, league)
    appoint_official(organiser, league, "outsider", "organiser")
    assert access.is_organiser(outsider, league)


def test_nobody_is_found_by_email(league, organiser, outsider):
    with refused("unknown_user"):
        appoint_official(organiser, league, outsider.email, "judge")


def test_the_last_organiser_stays(league, organiser, judge):
    with refused("last_organiser"):
        remove_official(organiser, organiser.offices.get())
    with refused("last_organiser"):
        appoint_official(organiser, league, "organiser", "judge")
    assert access.is_organiser(organiser, league)


def test_a_judge_can_step_down(league, judge):
    remove_official(judge, judge.offices.get())
    assert not access.is_judge(judge, league)


def test_joining_twice_makes_one_driver(league, outsider):
    assert join_league(outsider, league) == join_league(outsider, league, "Other")
    assert league.drivers.get().name == "outsider"


def test_a_private_league_takes_only_its_current_invitation(private_league, organiser, outsider):
    old = private_league.invitation
    new = renew_invitation(organiser, private_league).invitation
    for code in ["", old, "ü"]:
        with refused("permission_denied"):
            join_league(outsider, private_league, invitation=code)
    assert join_league(outsider, private_league, invitation=new).user == outsider


def test_an_official_needs_no_invitation(private_league, judge):
    assert join_league(judge, private_league).user == judge


def test_two_drivers_of_one_name_stay_two(league, organiser, driver):
    assert add_guest(organiser, league, driver.name) != driver


def test_drivers_rename_themselves(driver):
    assert rename_driver(driver.user, driver, "Işık").name == "Işık"
    with refused("invalid"):
        rename_driver(driver.user, driver, "  ")
