import pytest
from playwright.sync_api import expect

from garage.eligibility import clearance
from league.models import Season
from tests.browser import kessel_garage as steps


def test_build_be_refused_fix_pin_and_be_approved(visit, driver, judge, entry):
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
    owner.get_by_role("link", name="Rust Bucket").last.click()
    expect(owner.get_by_role("link", name="Pin 3")).to_be_visible()

    bench = visit(judge)
    steps.approve(bench, "test", "Rust Bucket")
    cleared = clearance(entry)
    assert cleared.missing == []
    across = {pin["key"]: pin["x"] for pin in cleared.inspection.pins}
    expected = {"part:crew": 0.5, "part:ram:front:1": 0.46, "part:gunner:1": 0.25}
    assert across == pytest.approx(expected, abs=0.01)
