import pytest

from league.services import teams
from league.services.seasons import create_season
from tests.league.refusals import refused


@pytest.fixture
def reds(organiser, season):
    return teams.add_team(organiser, season, "Reds")


def test_no_two_teams_share_a_name(organiser, season, reds):
    blues = teams.add_team(organiser, season, "Blues")
    with refused("team_exists"):
        teams.rename_team(organiser, blues, "REDS")
    teams.rename_team(organiser, reds, "REDS")
    assert set(season.teams.values_list("name", flat=True)) == {"REDS", "Blues"}


def test_a_season_holds_only_so_many(organiser, season, reds, monkeypatch):
    monkeypatch.setattr(teams, "MOST_TEAMS", 1)
    with refused("too_many_teams"):
        teams.add_team(organiser, season, "Blues")


def test_a_signing_replaces_later_ones_and_spares_earlier_ones(organiser, entry, reds):
    for team, from_round in [(reds, 1), (reds, 5), (None, 3)]:
        teams.sign(organiser, entry, team, from_round)
    assert dict(entry.signings.values_list("from_round", "team")) == {1: reds.pk, 3: None}


def test_a_signing_is_for_a_team_and_a_round_of_the_season(organiser, league, entry, reds):
    autumn = create_season(organiser, league, name="Autumn", game="heat")
    with refused("wrong_season"):
        teams.sign(organiser, entry, teams.add_team(organiser, autumn, "Reds"))
    with refused("no_such_number"):
        teams.sign(organiser, entry, reds, from_round=0)


def test_a_removed_teams_drivers_have_no_team(organiser, season, entry, reds):
    teams.sign(organiser, entry, reds)
    teams.remove_team(organiser, reds)
    assert not season.teams.exists()
    assert not entry.signings.filter(team__isnull=False).exists()
