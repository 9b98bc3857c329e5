import re

import pytest
from playwright.sync_api import expect

from garage.eligibility import clearance
from league.models import Season
from races.services import hosting
from testbed.processes import wait_for
from tests.browser import kessel_garage as steps
from tests.browser.kessel_driver import take_turn


def test_build_be_refused_fix_be_approved_and_race_to_the_flag(
    visit, organiser, driver, judge, entry, first_round, monkeypatch
):
    monkeypatch.setattr(hosting, "new_seed", lambda: "a race that goes the same way each time")
    Season.objects.update(game="kessel", requires_approved_vehicle=True)
    owner = visit(driver.user, phone=True)
    owner.goto("/leagues/test/garage/")
    steps.add_vehicle(owner, "Rust Bucket")
    steps.build_with_faults(owner)
    assert owner.evaluate("document.documentElement.scrollWidth <= innerWidth")
    steps.save(owner)
    refusal = owner.get_by_role("status").filter(has_text="does not have a legal build")
    expect(refusal).to_contain_text("Bumper and Ram cannot be on the same vehicle.")
    expect(refusal).to_contain_text("Big shoota needs a gunner")
    steps.fix_the_faults(owner)
    steps.save(owner)
    expect(owner.get_by_text("Waiting for a judge").first).to_be_visible()

    owner.get_by_role("link", name="Pin parts on photos").click()
    photo = owner.get_by_role("application")
    expect(owner.locator("#placing")).to_contain_text("crew")
    photo.tap()
    for key in ["Enter", "ArrowLeft", "ArrowLeft", "Enter"]:
        photo.press(key)
    photo.click(position={"x": photo.bounding_box()["width"] / 4, "y": 50})
    owner.get_by_role("button", name="Save the pins").click()
    owner.wait_for_url("**/vehicles/*/")  # The page being left has a link of the same name.
    owner.get_by_role("link", name="Rust Bucket").last.click()
    expect(owner.get_by_role("link", name="Pin 3")).to_be_visible()

    bench = visit(judge)
    steps.approve(bench, "test", "Rust Bucket")
    cleared = clearance(entry)
    assert cleared.missing == []
    across = {pin["key"]: pin["x"] for pin in cleared.inspection.pins}
    expected = {"part:crew": 0.5, "part:ram:front:1": 0.46, "part:gunner:1": 0.25}
    assert across == pytest.approx(expected, abs=0.01)

    host = visit(organiser)
    host.goto(entry.season.get_absolute_url())
    host.get_by_role("link", name="Set up an online race").click()
    host.get_by_role("button", name="Open the race").click()
    host.get_by_role("button", name="Start, with the autopilot").click()
    pilot = visit(driver.user)
    pilot.goto(host.url)
    finished = pilot.locator("#race[data-status=finished]")
    wait_for(lambda: not take_turn(pilot) and finished.count(), "the flag")

    expect(pilot.locator(".classification")).to_contain_text("Rust Bucket")
    pilot.get_by_role("link", name="See the standings").click()
    expect(pilot.locator("#standings tbody tr")).to_contain_text(re.compile("P[12]"))
