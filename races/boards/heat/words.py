"""Puts the events of a race into sentences that say what was ruled, and why."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from races.boards.heat.cards import face, names
from races.boards.heat.orders import ordered
from rules.game import Event

Facts = dict[str, Any]
"""An event's data, with the names of its `driver` and of all `drivers`."""


def describe(event: Event, drivers: Sequence[str]) -> str:
    driver = None if event.seat is None else drivers[event.seat]
    facts = {**event.data, "driver": driver, "drivers": drivers}
    return SENTENCES[event.data["type"]](facts)


def _order(facts: Facts) -> str:
    return ", ".join(facts["drivers"][car["seat"]] for car in facts["cars"])


def _grid(facts: Facts) -> str:
    return _("The grid is drawn, from pole position: %(order)s.") % {"order": _order(facts)}


def _round(facts: Facts) -> str:
    return _("The order of play is %(order)s.") % {"order": _order(facts)}


def _planned(facts: Facts) -> str:
    text = _("Your plan, secret until your turn: gear %(gear)d with %(cards)s.")
    return text % {**facts, "cards": names(facts["cards"])}


def _reveal(facts: Facts) -> str:
    if facts["heat_paid"]:
        shift = _(
            "%(driver)s pays %(heat_paid)d Heat to jump from gear %(from_gear)d to %(gear)d "
            "and plays %(cards)s."
        )
    elif facts["gear"] > facts["from_gear"]:
        shift = _("%(driver)s shifts up to gear %(gear)d and plays %(cards)s.")
    elif facts["gear"] < facts["from_gear"]:
        shift = _("%(driver)s shifts down to gear %(gear)d and plays %(cards)s.")
    else:
        shift = _("%(driver)s stays in gear %(gear)d and plays %(cards)s.")
    sentences = [shift % {**facts, "cards": names(facts["cards"])}]
    sentences += [_("For a Stress, %(flip)s.") % {"flip": _flip(flip)} for flip in facts["flips"]]
    return " ".join([*sentences, _("Speed %(speed)d.") % facts])


def _flip(flip: Facts) -> str:
    if flip["card"] is None:
        return _("no speed card is left to flip, so it adds 0")
    found = {"card": face(flip["card"]).name, "passed": names(flip["passed"])}
    if flip["passed"]:
        return _("the flip passes over %(passed)s and finds a %(card)s") % found
    return _("the flip finds a %(card)s") % found


def _cluttered(facts: Facts) -> str:
    text = _(
        "%(driver)s has too few playable cards for that gear, so the car stays where it is "
        "and drops to first gear."
    )
    return text % facts


def _move(facts: Facts) -> str:
    count, blocked = facts["space"] - facts["from_space"], facts["blocked"]
    if not count:
        text = _("%(driver)s does not move.")
    elif facts["cause"] == "slipstream":
        text = ngettext(
            "%(driver)s slipstreams %(count)d space, which adds no speed.",
            "%(driver)s slipstreams %(count)d spaces, which adds no speed.",
            count,
        )
    else:
        text = ngettext(
            "%(driver)s moves %(count)d space.", "%(driver)s moves %(count)d spaces.", count
        )
    moved = text % {**facts, "count": count}
    if not blocked:
        return moved
    held = ngettext(
        "Both spots were taken further on, which cost %(blocked)d space.",
        "Both spots were taken further on, which cost %(blocked)d spaces.",
        blocked,
    )
    return f"{moved} {held % facts}"


def _boost(facts: Facts) -> str:
    text = _("%(driver)s pays %(heat_paid)d Heat to boost: %(flip)s. Speed %(speed)d.")
    return text % {**facts, "flip": _flip(facts["flip"])}


def _adrenaline(facts: Facts) -> str:
    return _("%(driver)s, at the back, takes adrenaline for 1 more. Speed %(speed)d.") % facts


def _cooldown(facts: Facts) -> str:
    return _("%(driver)s cools %(count)d Heat, and the engine now holds %(engine)d.") % facts


def _corner(facts: Facts) -> str:
    if facts["heat_paid"] < facts["heat_due"]:
        text = _(
            "%(driver)s hits corner %(corner)d at speed %(speed)d, over its limit of %(limit)d: "
            "%(heat_due)d Heat is due and the engine has %(heat_paid)d."
        )
    elif facts["heat_due"]:
        text = _(
            "%(driver)s takes corner %(corner)d at speed %(speed)d, over its limit of %(limit)d, "
            "and pays %(heat_paid)d Heat."
        )
    else:
        text = _(
            "%(driver)s takes corner %(corner)d at speed %(speed)d, within its limit of %(limit)d."
        )
    return text % facts


def _spin(facts: Facts) -> str:
    text = _(
        "%(driver)s spins out! The car goes back before corner %(corner)d, takes %(stress)d "
        "Stress and drops to first gear."
    )
    return text % facts


def _lap(facts: Facts) -> str:
    return _("%(driver)s completes lap %(lap)d.") % facts


def _discard(facts: Facts) -> str:
    if not facts["count"]:
        return _("%(driver)s discards nothing.") % facts
    text = ngettext(
        "%(driver)s discards %(count)d card.",
        "%(driver)s discards %(count)d cards.",
        facts["count"],
    )
    return text % facts


def _draw(facts: Facts) -> str:
    if not facts["cards"]:
        return _("You draw nothing.")
    return _("You draw %(cards)s.") % {"cards": names(facts["cards"])}


def _finish(facts: Facts) -> str:
    if facts["place"] == 1:
        return _("%(driver)s takes the flag and wins the race!") % facts
    return _("%(driver)s takes the flag in place %(place)d.") % facts


def _retire(facts: Facts) -> str:
    return _("%(driver)s retires, and the car leaves the track.") % facts


SENTENCES: dict[str, Callable[[Facts], str]] = {
    "grid": _grid,
    "round": _round,
    "planned": _planned,
    "ordered": ordered,
    "reveal": _reveal,
    "cluttered": _cluttered,
    "move": _move,
    "boost": _boost,
    "adrenaline": _adrenaline,
    "cooldown": _cooldown,
    "corner": _corner,
    "spin": _spin,
    "lap": _lap,
    "discard": _discard,
    "draw": _draw,
    "finish": _finish,
    "retire": _retire,
}
