import pytest
from playwright.sync_api import expect

from tests.browser.grids import heat_with_legends
from tests.browser.heat_driver import commit, take_decision


@pytest.fixture
def against_legends(visit, organiser):
    """`against_legends(options, **car)` is a lone driver's phone, with their car so changed."""

    def page_for(options, **car):
        race = heat_with_legends(organiser, options, **car)
        page = visit(organiser, phone=True)
        page.emulate_media(reduced_motion="reduce")
        page.goto(race.get_absolute_url())
        return page

    return page_for


def plan(page, *cards):
    for card in cards:
        page.get_by_role("checkbox", name=card).first.tap()
    commit(page)


def choose(page, name):
    page.get_by_role("radio", name=name).tap()
    commit(page)


def test_a_driver_drafts_swaps_and_starts_with_a_sponsor(against_legends):
    page = against_legends({"garage": "championship", "event": "title-sponsor"})
    expect(page.get_by_role("button", name="Take this upgrade")).to_be_disabled()
    take_decision(page)
    page.locator("[name=take]").last.tap()
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
    page.locator("[name=give]").tap()
    commit(page)

    expect(page.locator(".log")).to_contain_text(" swaps ")
    expect(page.locator(".heat-conditions")).to_contain_text("Title sponsor")
    page.get_by_role("button", name="Explain Sponsor").first.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("It can be played only once.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_upgrades_are_played_from_the_choice_of_speed_to_the_refresh(against_legends):
    hand = ["1", "2", "3", "4", "brakes-4", "fuel-1", "gas-pedal-1", "stress", "suspension-1"]
    page = against_legends({"garage": "deal"}, hand=hand, discard=["1", "3", "4"], gear=3, space=13)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    plan(page, "Brakes D", "Fuel A", "Springs A")
    choose(page, "Speed 9")
    choose(page, "Discard 1 Stress")
    page.get_by_role("radio", name="Salvage").tap()
    for card in "134":
        page.get_by_role("checkbox", name=card, exact=True).tap()
    commit(page)
    choose(page, "Play Throttle A")
    expect(page.get_by_role("heading", name="You are at speed 10")).to_be_visible()
    choose(page, "Stay here")
    page.get_by_role("checkbox", name="Springs A").tap()
    commit(page)

    expect(page.locator(".log")).to_contain_text("You salvaged 3, 4.")
    expect(page.get_by_role("checkbox", name="Springs A: speed 2")).to_be_enabled()
    expect(page.locator(".heat-legend-card").first).to_contain_text("Top")


def test_a_driver_cools_to_pay_for_a_card(against_legends):
    page = against_legends({"garage": "deal"}, hand=["1", "cooling-1", "heat"], engine=0)
    plan(page, "Radiator A")
    expect(page.get_by_role("radio", name="Give up Radiator A")).to_be_enabled()
    choose(page, "Cool 1 Heat")
    expect(page.locator(".log")).to_contain_text("pays 1 Heat for Radiator A")
