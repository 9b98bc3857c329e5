from django.urls import reverse

from league.first_steps import first_steps
from league.services.drivers import add_guest, join_league
from league.services.entries import enter_season
from league.services.rounds import add_round
from league.services.seasons import create_season
from races.services.draws import draw_tables


def test_the_steps_tick_themselves_off_until_the_first_race(organiser, league, pages):
    def done():
        steps = first_steps(organiser, league)
        following = next(step for step in steps if not step.is_done)
        assert following.url in pages(organiser).get(league.get_absolute_url()).text
        assert pages(organiser).get(following.url).status_code == 200
        return sum(step.is_done for step in steps)

    join_league(organiser, league)
    assert done() == 0
    guest = add_guest(organiser, league, "Guest")
    assert done() == 1
    season = create_season(organiser, league, name="Spring", game="heat")
    assert done() == 2
    round = add_round(organiser, season, "Opener")
    assert done() == 3
    enter_season(organiser, season, guest)
    assert done() == 4
    assert "First steps" in pages(organiser).get(season.get_absolute_url()).text
    draw_tables(organiser, round)
    assert first_steps(organiser, league) == []


def test_only_organisers_see_them_and_can_hide_them(organiser, judge, league, pages):
    assert league.invitation in pages(organiser).get(league.get_absolute_url()).text
    assert "First steps" not in pages(judge).get(league.get_absolute_url()).text
    page = pages(organiser).post(reverse("league:hide_first_steps", args=["test"]), follow=True)
    assert "First steps" not in page.text
