import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import SMALL_PHONE
from tests.browser.grids import kessel_duel
from tests.browser.kessel_driver import on_screen, press, settle


@pytest.fixture
def start(visit, organiser, outsider):
    """`start()` is the page of the pilot on pole in a race of two, then the rival's account."""

    def pages(*, phone=False):
        race, first, second = kessel_duel(organiser, outsider)
        page = visit(first, phone=phone)
        page.emulate_media(reduced_motion="reduce")
        page.goto(race.get_absolute_url())
        settle(page)
        return page, second

    return pages


def own_pose(page):
    return page.locator(".kessel-vehicle[data-mine]").evaluate("g => JSON.parse(g.dataset.pose)")


def orders(page):
    return page.locator(".kessel-orders li")


def test_a_click_on_the_track_steers_and_drives_towards_it(start):
    page, _rival = start()
    x, y, _heading = own_pose(page)
    page.mouse.click(*on_screen(page, x + 10, y - 1.8 * (1 if y > 0 else -1)))
    expect(orders(page)).to_contain_text(["Turn 10°", "Accelerate to 10″", "Drive 10″"])
    expect(page.locator("#kessel-actions")).to_have_text("4/8")
    expect(page.locator(".kessel-ghost")).to_be_in_viewport()

    page.get_by_role("button", name="Send the turn").click()
    expect(page.locator(".log")).to_contain_text("moves 10″. Orders: turn 10°")
    expect(page.locator("#kessel-cockpit")).to_be_hidden()
    three_poses = re.compile(r"^\S+ \S+ \S+$")
    seat = page.locator(".kessel-vehicle[data-mine]").get_attribute("data-seat")
    expect(page.locator(f".kessel-trail[data-seat='{seat}']")).to_have_attribute(
        "points", three_poses
    )


def test_by_touch_a_run_off_is_shown_before_it_is_sent_and_can_be_undone(start):
    page, _rival = start(phone=True)
    x, y, _heading = own_pose(page)
    expect(page.get_by_role("button", name="-1″ brake")).to_be_disabled()
    page.get_by_role("button", name="+4″ accelerate").tap()
    settle(page)
    page.touchscreen.tap(*on_screen(page, x, y + (7 if y > 0 else -7)))
    expect(page.locator(".kessel-outlook.bad")).to_contain_text("You run off the track")

    page.get_by_role("button", name="Clear").tap()
    expect(orders(page)).to_have_count(0)
    page.get_by_role("button", name="Undo").tap()
    expect(orders(page).nth(1)).to_contain_text("Turn 90°")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Send the turn").tap()
    expect(page.locator(".log")).to_contain_text("takes an automatic glancing hit")


def test_by_keyboard_quick_presses_all_count_and_adjust_the_last_order(start):
    page, _rival = start()
    press(page, "Shift+W", "Shift+W", "w", "s", "s", "Shift+F", "a", "a", "a", "Backspace")
    expect(orders(page)).to_have_text(["Accelerate to 7″", "Drive 4″", "Turn 10° left"])
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text("accelerate to 7″, drive 4″, turn 10° left")


def test_a_refusal_says_why_and_keeps_the_orders(start):
    page, _rival = start()
    press(page, "Shift+W")
    page.locator("#kessel-drive").evaluate(
        """button => button.dataset.orders = '[{"type": "accelerate", "to": 30}]'"""
    )
    page.locator("#kessel-drive").click()
    expect(page.locator("#kessel-refusal")).to_contain_text("top speed")
    expect(orders(page)).to_have_text(["Accelerate to 4″"])


def test_a_lost_connection_says_so_and_keeps_the_orders(start):
    page, _rival = start(phone=True)
    page.set_viewport_size(SMALL_PHONE)
    lost, unsent = page.get_by_text("The connection is lost"), page.get_by_text("That was not sent")
    send = page.get_by_role("button", name="Send the turn")
    press(page, "Shift+W")
    expect(send).to_be_in_viewport(ratio=1)

    page.context.set_offline(True)
    expect(lost).to_be_visible()
    send.tap()
    expect(unsent).to_be_visible()
    page.context.set_offline(False)
    expect(lost).to_be_hidden()
    send.tap()
    expect(page.locator(".log")).to_contain_text("accelerate to 4″")
    expect(unsent).to_be_hidden()


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_press_counts_although_the_last_ones_answer_arrives_during_it(start, by):
    page, _rival = start()
    device, button = (page.mouse, {}) if by == "mouse" else (page.keyboard, {"key": "Space"})
    previews = []
    page.route("**/preview/", lambda route: previews.append(route), times=1)
    with page.expect_request("**/preview/"):
        page.locator("#kessel-accelerate").click()
    device.down(**button)
    with page.expect_request_finished(lambda request: request.url.endswith("/preview/")):
        previews[0].continue_()
    page.evaluate("new Promise(requestAnimationFrame)")
    device.up(**button)
    expect(orders(page)).to_have_text(["Accelerate to 2″"])
