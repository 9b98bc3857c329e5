"""Plays Heat through the page's own controls, as a careful person would."""

from playwright.sync_api import expect

FORM = "#race[aria-busy=false] .heat-controls:not([data-decision=''])"


def take_decision(page) -> bool:
    """Answer the decision on the page and wait for the next step. False if there is none."""
    form = page.locator(FORM)
    if not form.count():
        return False
    race = page.locator("#race")
    step = race.get_attribute("data-step")
    if form.get_attribute("data-decision") == "plan":
        _plan(form)
    form.locator("#heat-commit").click()
    expect(race).not_to_have_attribute("data-step", step)
    expect(race).to_have_attribute("aria-busy", "false")
    return True


def _plan(form):
    """The fastest free plan that the forecast calls safe, or else the slowest one."""
    gears = form.locator(".heat-gear:not(:has(em)) input:enabled").all()
    gears = gears or [form.locator("[name=gear]:checked")]
    for gear in reversed(gears):
        for fastest in (True, False):
            _pick(form, gear, fastest)
            forecast = form.locator("[data-forecast][aria-busy=false] .heat-forecast")
            if "bad" not in forecast.get_attribute("class").split():
                return


def _pick(form, gear, fastest):
    gear.check()
    if gear.get_attribute("data-cluttered") is not None:
        return
    while (picked := form.locator("[name=cards]:checked")).count():
        picked.first.uncheck()
    cards = form.locator("[name=cards]:enabled")
    values = cards.evaluate_all("cards => cards.map(card => card.value)")
    speeds = [2.5 if value == "stress" else int(value) for value in values]
    order = sorted(range(len(speeds)), key=lambda index: speeds[index], reverse=fastest)
    for index in order[: int(gear.get_attribute("data-cards"))]:
        cards.nth(index).check()
