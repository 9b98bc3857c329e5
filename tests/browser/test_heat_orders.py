import pytest
from playwright.sync_api import expect

from tests.browser.grids import heat_duel


@pytest.fixture
def phones(visit, organiser, outsider):
    """Both drivers' pages in a two-car race, each in first gear with the same hand."""
    race = heat_duel(organiser, outsider)
    for car in race.state["cars"]:
        car["hand"] = ["0", "1", "2", "3", "4", "heat", "stress"]
    race.save()
    pages = [visit(user, phone=True) for user in (organiser, outsider)]
    for page in pages:
        page.emulate_media(reduced_motion="reduce")
        page.goto(race.get_absolute_url())
    return pages


def card(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name)


def leave_full_orders(page):
    page.get_by_text("none: you will be asked").tap()
    button(page, "Fill in the usual orders").tap()
    expect(page.get_by_text("full: you will not be asked")).to_be_visible()


def test_orders_play_the_turn_and_are_remembered(phones):
    for page in phones:
        card(page, "3").tap()
        leave_full_orders(page)
        page.get_by_label("Slipstream", exact=True).select_option(
            label="If it costs at most 2 Heat"
        )
        expect(card(page, "Discard 3")).to_be_hidden()
        card(page, "Discard 0").tap()
        button(page, "Lock in the plan").tap()

    expect(page.locator(".log")).to_contain_text("Your standing orders cool the engine.")
    expect(page.locator(".log")).to_contain_text("discards 1 card")
    page.reload()
    page.get_by_text("full: you will not be asked").tap()
    expect(page.get_by_label("Slipstream", exact=True)).to_have_value("2")
    expect(page.locator("[data-discard]:checked")).to_have_count(0)


def test_a_plan_is_changed_until_the_last_one_is_in(phones):
    page, rival = phones
    card(page, "3").tap()
    button(page, "Lock in the plan").tap()

    button(page, "Change my plan").tap()
    card(page, "2").tap()
    button(page, "Keep my plan as it was").tap()
    expect(card(page, "3")).to_be_checked()

    button(page, "Change my plan").tap()
    card(page, "4").tap()
    leave_full_orders(page)
    button(page, "Lock in the plan").tap()
    expect(page.locator(".log")).to_contain_text("gear 1 with 4")

    card(rival, "1").tap()
    leave_full_orders(rival)
    button(rival, "Lock in the plan").tap()
    expect(page.locator(".log")).to_contain_text("stays in gear 1 and plays 4")
    expect(button(page, "Change my plan")).to_be_hidden()
