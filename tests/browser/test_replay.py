import re

import pytest
from playwright.sync_api import expect

from rules.replays.document import read
from tests.history.recording import finished

BOARDS = {"heat": "cars", "kessel": "vehicles", "refereed": "turn"}


@pytest.mark.parametrize("kind", BOARDS)
def test_a_finished_race_is_watched_again(visit, organiser, league, kind):
    race = finished(organiser, kind, league)
    page = visit()
    page.goto(race.get_absolute_url())
    page.get_by_role("link", name="Watch the replay").click()
    status, log = (page.locator(f'[data-region="{name}"]') for name in ("status", "log"))
    board = page.locator(f'[data-region="{BOARDS[kind]}"]')
    page.wait_for_load_state()
    grid = board.inner_html()

    page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("action 1 of")
    page.get_by_role("button", name="Step back").click()
    expect(status).to_contain_text("action 0 of")
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play").click()
    expect(status).not_to_contain_text(re.compile("action [0-3] of"), timeout=20_000)

    page.get_by_role("slider").press("End")
    expect(status).to_contain_text("Finished")
    expect(log).to_contain_text(f"Round {race.events.last().round}")
    assert board.inner_html() != grid
    expect(page).to_have_url(re.compile(rf"\?at={race.action_count}$"))
    page.reload()
    expect(status).to_contain_text("Finished")

    page.get_by_role("slider").press("Home")
    expect(log).not_to_contain_text(f"Round {race.events.last().round}")
    page.keyboard.press("Shift+ArrowRight")
    expect(status).to_contain_text("Round 2")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    assert read(download.value.path().read_bytes()).seed == race.seed
