from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from league.services.entries import enter_bot, enter_drivers, enter_season, withdraw_entry
from league.services.invitations import decline_invitation, invite_drivers, set_entry_rules
from league.standings import table_of
from tests.league.refusals import refused

DAY = timedelta(days=1)


def statuses(season):
    return list(season.entries.order_by("pk").values_list("status", flat=True))


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"entries_open_at": timezone.now() + DAY}, "entries_not_open"),
        ({"entries_close_at": timezone.now() - DAY}, "entries_closed"),
        ({"is_by_invitation": True}, "not_invited"),
    ],
)
def test_the_rules_bind_drivers_but_not_organisers(rules, code, organiser, season, driver, pages):
    set_entry_rules(organiser, season, **rules)
    with refused(code) as problem:
        enter_season(driver.user, season)
    assert problem.value.message in pages(driver.user).get(season.get_absolute_url()).text
    assert enter_season(organiser, season, driver).is_entered


def test_the_waiting_list_moves_up_in_order(
    organiser, season, driver, rival, guest, workers, pages
):
    set_entry_rules(organiser, season, capacity=1)
    enter_bot(season, "Legend A")
    with workers():
        first, *_others = enter_drivers(organiser, season, [driver, rival, guest])
    assert statuses(season) == ["entered", "entered", "waiting", "waiting"]
    assert not {row.entry.driver for row in table_of(season)} & {rival, guest}
    assert "number 1 on the waiting list" in pages(rival.user).get(season.get_absolute_url()).text

    withdraw_entry(driver.user, first)
    enter_season(driver.user, season)
    assert statuses(season) == ["entered", "waiting", "entered", "waiting"]
    assert rival.user.notices.get().kind == "off_waiting_list"

    set_entry_rules(organiser, season, capacity=2)
    set_entry_rules(organiser, season, capacity=1)
    assert statuses(season) == ["entered", "waiting", "entered", "entered"]


def test_an_invitation_is_accepted_or_declined(organiser, season, driver, rival, guest, pages):
    set_entry_rules(organiser, season, is_by_invitation=True)
    with refused("no_account"):
        invite_drivers(organiser, season, [driver, guest])
    for _click in range(2):
        accepted, declined = invite_drivers(organiser, season, [driver, rival])
    assert driver.user.notices.get().kind == "invited"
    with refused("permission_denied"):
        decline_invitation(rival.user, accepted)
    pages(driver.user).post(reverse("league:enter", args=[season.pk]))
    pages(rival.user).post(reverse("league:decline", args=[declined.pk]))
    assert statuses(season) == ["entered", "declined"]
    with refused("not_invited"):
        enter_season(rival.user, season)


def test_bad_rules_are_refused(organiser, season):
    now = timezone.now()
    with refused("closes_too_early"):
        set_entry_rules(organiser, season, entries_open_at=now, entries_close_at=now - DAY)
    with refused("bad_capacity"):
        set_entry_rules(organiser, season, capacity=0)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("entry-rules", {"capacity": 8}, 200),
        ("invite", {"drivers": []}, 200),
        ("weekly-rounds", {"first_at": "2027-01-07T19:00Z", "count": 3}, 201),
        ("copy", {"name": "Autumn"}, 201),
    ],
)
def test_the_api_is_for_organisers(
    path, body, status, api, private_league, season, organiser, driver, outsider
):
    address = f"/api/v1/seasons/{season.pk}/{path}/"
    people = [outsider, driver.user, organiser]
    answers = [api(user).post(address, body, format="json").status_code for user in people]
    assert answers == [404, 403, status]
