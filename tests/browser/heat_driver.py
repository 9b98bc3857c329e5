"""Plays Heat through the page's own controls, as a careful person would."""

from rules.heat.cards import CARDS, flips_due

FORM = "#race[aria-busy=false] .heat-controls[data-decision]:not([data-decision=''])"
FLIP_SPEED = 2.5
READ_FORM = """form => ({
    decision: form.dataset.decision,
    gears: [...form.querySelectorAll(".heat-gear:not(:has(em)) input:enabled")].map(g => +g.value),
    hand: [...form.querySelectorAll("[name=cards]:enabled")].map(card => card.value),
})"""
# One call for all the clicks: a round trip for each is most of the time of a long race.
PICK = """(form, [gear, wanted]) => {
    form.querySelector(`[name=gear][value="${gear}"]`).click();
    const cards = [...form.querySelectorAll("[name=cards]:enabled")];
    cards.forEach((card, index) => card.checked && !wanted.includes(index) && card.click());
    wanted.forEach(index => cards[index].checked || cards[index].click());
}"""
IS_SAFE = """() => {
    const forecast = document.querySelector("[data-forecast][aria-busy=false] .heat-forecast");
    return forecast && [!forecast.classList.contains("bad")];
}"""


def take_decision(page) -> bool:
    """Answer the decision on the page and wait for the next step. False if there is none.

    Beyond a plan and a draft pick, it takes what the page suggests.
    """
    form = page.locator(FORM)
    if not form.count():
        return False
    shown = form.evaluate(READ_FORM)
    if shown["decision"] == "plan":
        _plan(page, form, shown["gears"], shown["hand"])
    elif shown["decision"] == "pick":
        form.locator("[name=take]").first.check()
    commit(page)
    return True


def commit(page):
    """Send what is chosen, and wait for the next step."""
    step = page.locator("#race").get_attribute("data-step")
    page.locator("#heat-commit").click()
    page.wait_for_selector(f'#race[aria-busy=false]:not([data-step="{step}"])')


def _plan(page, form, gears, hand):
    """The fastest plan without a paid shift that the forecast calls safe, or else the slowest.

    With no gear to try, the hand is cluttered whatever the gear, and the page has picked it.
    """
    speeds = [CARDS[card].speed + FLIP_SPEED * flips_due([card]) for card in hand]
    slowest_first = sorted(range(len(hand)), key=speeds.__getitem__)
    for gear in reversed(gears):
        for wanted in (slowest_first[-gear:], slowest_first[:gear]):
            form.evaluate(PICK, [gear, wanted])
            if page.wait_for_function(IS_SAFE).json_value()[0]:
                return
