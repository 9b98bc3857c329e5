from playwright.sync_api import expect

from garage.campaigns.settings import set_up_campaign


def test_a_driver_buys_an_upgrade_on_a_phone(visit, organiser, season, entry):
    set_up_campaign(organiser, season)
    page = visit(entry.driver.user, phone=True)
    page.goto(season.get_absolute_url())
    page.get_by_role("link", name="My purse").click()

    page.get_by_role("form", name="Brakes B").get_by_role("button", name="Buy for 25").dblclick()

    expect(page.locator("#funds")).to_have_text("25")
    expect(page.get_by_role("button", name="Sell for 12")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="Journal").click()
    expect(page.get_by_text("Bought: Brakes B")).to_be_visible()
