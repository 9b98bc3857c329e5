"""The league's writes at their limits, and when they are sent twice."""

import pytest
from django.utils import timezone

from league.models import Driver, Entry, League
from league.services import rounds
from league.services.check_ins import check_in
from league.services.drivers import rename_driver
from league.services.entries import enter_bot, enter_season, withdraw_entry
from league.services.invitations import decline_invitation, invite_drivers, set_entry_rules
from league.services.scoring import set_scoring
from league.services.seasons import create_season, edit_season, reopen_season
from league.services.teams import add_team
from league.services.weekly import add_weekly_rounds
from tests.league.refusals import refused


@pytest.fixture
def stranger(db):
    return Driver.objects.create(league=League.objects.create(name="Other", slug="other"), name="X")


def test_a_check_in_can_be_taken_back(driver, first_round, entry):
    for present in (True, False, False):
        check_in(driver.user, first_round, entry, present=present)
        assert first_round.check_ins.exists() == present


def test_only_an_entry_with_a_place_in_the_season_checks_in(organiser, league, first_round, entry):
    autumn = create_season(organiser, league, name="Autumn", game="heat")
    with refused("not_entered"):
        check_in(organiser, first_round, enter_season(organiser, autumn, entry.driver))
    withdraw_entry(organiser, entry)
    with refused("no_place"):
        check_in(organiser, first_round, entry)


def test_the_games_own_rival_keeps_its_name_and_takes_nobodys_place(organiser, season, driver):
    set_entry_rules(organiser, season, capacity=1)
    enter_season(driver.user, season)
    bot = enter_bot(season, "Legend")
    assert enter_bot(season, "Legend") == bot
    with refused("is_bot"):
        rename_driver(organiser, bot.driver, "Myth")
    for _click in range(2):
        withdraw_entry(organiser, bot)
    assert enter_season(organiser, season, bot.driver).status == Entry.Status.ENTERED


def test_only_an_invitation_is_declined(organiser, season, driver, rival_entry):
    [invited] = invite_drivers(organiser, season, [driver])
    for _click in range(2):
        assert decline_invitation(driver.user, invited).status == Entry.Status.DECLINED
    with refused("not_invited"):
        decline_invitation(rival_entry.driver.user, rival_entry)


def test_a_driver_of_another_league_is_not_invited(organiser, season, stranger):
    with refused("wrong_league"):
        invite_drivers(organiser, season, [stranger])


def test_a_name_cannot_hold_a_nul(organiser, guest):
    with refused("invalid") as problem:
        rename_driver(organiser, guest, "Gu\x00est")
    assert problem.value.field == "name"


def test_a_calendar_has_an_end(organiser, season, first_round, monkeypatch):
    with refused("no_such_number"):
        rounds.edit_round(organiser, first_round, number=2)
    with refused("out_of_range") as problem:
        add_weekly_rounds(organiser, season, timezone.now(), count=2, every_weeks=53)
    assert problem.value.field == "every_weeks"
    monkeypatch.setattr(rounds, "MOST_ROUNDS", 1)
    with refused("too_many_rounds"):
        rounds.add_round(organiser, season, "Second")


def test_removing_a_round_has_the_teams_scored_again(organiser, season, first_round):
    add_team(organiser, season, "Reds")
    before = season.changed_at
    rounds.remove_round(organiser, first_round)
    assert season.changed_at > before


def test_scoring_changes_only_the_rounds_that_differ(organiser, season, first_round):
    final = rounds.add_round(organiser, season, "Final")
    set_scoring(organiser, season, {first_round: 1, final: 2}, best=1)
    assert list(season.rounds.values_list("multiplier", flat=True)) == [1, 2]


def test_an_unused_season_may_change_its_game_but_cannot_be_reopened(organiser, season):
    assert edit_season(organiser, season, game="kessel").game == "kessel"
    with refused("season_not_finished"):
        reopen_season(organiser, season)
