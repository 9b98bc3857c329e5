from races.services import hosting
from races.services.hosting import Setup


def test_a_visitor_sees_only_public_leagues(pages, league):
    assert league.name in pages().get("/").text
    league.is_public = False
    league.save()
    assert league.name not in pages().get("/").text


def test_a_race_asks_first_for_its_host_and_then_for_its_drivers(pages, league, driver, rival):
    race = hosting.create_friendly(driver.user, "heat", Setup(name="Late show"), league)
    assert "Yours to start" in pages(driver.user).get("/").text
    assert list(pages(rival.user).get("/").context["joinable"]) == [race]

    hosting.start_race(driver.user, race)

    assert "Your move" in pages(driver.user).get("/").text
    assert "Late show" not in pages(rival.user).get("/").text
