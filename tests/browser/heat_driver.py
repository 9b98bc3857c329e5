"""Plays Heat through the page's own controls, as a careful person would."""

from playwright.sync_api import expect

FORM = "#race[aria-busy=false] .heat-controls:not([data-decision=''])"
STRESS_SPEED = 2.5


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
    """The fastest plan without a paid shift that the forecast calls safe, or else the slowest."""
    gears = form.locator(".heat-gear:not(:has(em)) input:enabled").all()
    if not gears:
        return  # The hand is cluttered whatever the gear, and the page has picked it.
    forecast = form.locator("[data-forecast][aria-busy=false] .heat-forecast")
    for gear in reversed(gears):
        gear.click(force=True)
        for fastest in (True, False):
            _pick(form, int(gear.get_attribute("data-cards")), fastest)
            if "bad" not in forecast.get_attribute("class").split():
                return


def _pick(form, count, fastest):
    """Forced clicks do not wait for the cards to stop sliding."""
    cards = form.locator("[name=cards]:enabled")
    hand = cards.evaluate_all("cards => cards.map(card => [card.value, card.checked])")
    speeds = [STRESS_SPEED if value == "stress" else int(value) for value, _ in hand]
    wanted = set(sorted(range(len(hand)), key=speeds.__getitem__, reverse=fastest)[:count])
    picked = {index for index, (_, checked) in enumerate(hand) if checked}
    for index in [*(picked - wanted), *(wanted - picked)]:
        cards.nth(index).click(force=True)
