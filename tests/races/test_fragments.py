import pytest

from races.services.hosting import Setup, create_friendly, start_race
from races.services.joining import join_race
from races.services.turns import submit_action
from tests.races.driving import decision


@pytest.mark.parametrize("game", ["heat", "kessel"])
def test_remembered_html_is_what_would_be_rendered(
    game, league, driver, rival, pages, settings, workers
):
    race = create_friendly(driver.user, game, Setup(cars=2), league)
    join_race(rival.user, race)
    with workers():
        start_race(driver.user, race)
    viewers = [pages(driver.user), pages(rival.user), pages()]

    def shown():
        return [viewer.get(f"/races/{race.pk}/live/").json()["regions"] for viewer in viewers]

    for _ in range(5):
        settings.DEBUG = False
        remembered = shown()
        settings.DEBUG = True
        assert remembered == shown()
        seat = race.seats.exclude(awaited_in_round=None).first()
        with workers():
            submit_action(seat.user, race, *decision(race, seat.number))
