"""Sentences for what only happens at a table, and for the roll that comes next."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from races.boards.kessel import words
from races.boards.kessel.phrases import Facts, listed, order_words
from rules.game import Event
from rules.kessel.table.schemas import KesselTableRoll

ACTIONS = {
    "initiative": gettext_noop("Roll initiative"),
    "compulsory": gettext_noop("Roll the compulsory steps"),
    "drive": gettext_noop("Drive"),
    "accelerate": gettext_noop("Accelerate"),
    "brake": gettext_noop("Brake"),
    "turn": gettext_noop("Turn"),
    "slide": gettext_noop("Slide"),
    "fly_over": gettext_noop("Fly over"),
    "boost": gettext_noop("Boost"),
    "brake_rockets": gettext_noop("Brake rockets"),
    "shoot": gettext_noop("Shoot"),
    "collide": gettext_noop("Collision"),
    "run_off": gettext_noop("Run-off"),
    "time_out": gettext_noop("Time-out"),
    "end_turn": gettext_noop("End the turn"),
    "finish": gettext_noop("Finished"),
    "retire": gettext_noop("Retired"),
    "sanction": gettext_noop("Sanction"),
    "undo": gettext_noop("Undo"),
    "end": gettext_noop("End the race"),
}
PURPOSES = {
    "initiative": gettext_noop("Initiative of %(driver)s"),
    "repair": gettext_noop("Repair"),
    "distance": gettext_noop("Distance"),
    "boost": gettext_noop("Boost"),
    "brake": gettext_noop("Brake rockets"),
    "shots": gettext_noop("Number of shots"),
    "strength": gettext_noop("Strength"),
    "to_hit": gettext_noop("To hit"),
    "field": gettext_noop("Force field"),
    "penetration": gettext_noop("Against the armour"),
    "distortion": gettext_noop("Distortion field"),
    "glancing": gettext_noop("Glancing table"),
    "guard": gettext_noop("Wheel guard"),
}


def describe(event: Event, drivers: Sequence[str]) -> str:
    if event.data["type"] not in SENTENCES:
        return words.describe(event, drivers)
    driver = None if event.seat is None else drivers[event.seat]
    return SENTENCES[event.data["type"]]({**event.data, "driver": driver})


def prompt(roll: KesselTableRoll, drivers: Sequence[str]) -> str:
    """Such as "To hit: 3 dice, 4+"."""
    driver = None if roll["seat"] is None else drivers[roll["seat"]]
    facts = {**roll, "purpose": _(PURPOSES[roll["purpose"]]) % {"driver": driver}}
    text = ngettext("%(purpose)s: %(count)d die", "%(purpose)s: %(count)d dice", roll["count"])
    parts = [text % facts]
    if roll["needed"]:
        parts.append(f"{roll['needed']}+")
    if roll["missing"] < roll["count"]:
        parts.append(_("%(missing)d to go") % facts)
    return listed(parts)


def _typed_dice(facts: Facts) -> str:
    return _("Dice typed in from the table: %(dice)s.") % {"dice": listed(facts["dice"])}


def _order(facts: Facts) -> str:
    text = ngettext(
        "%(driver)s: %(order)s, with %(actions_left)d action left.",
        "%(driver)s: %(order)s, with %(actions_left)d actions left.",
        facts["actions_left"],
    )
    return text % {**facts, "order": order_words(facts["order"])}


def _turn_end(facts: Facts) -> str:
    return _("%(driver)s ends the turn at speed %(speed)d″.") % facts


def _sanction(facts: Facts) -> str:
    texts = {
        "warning": _("The Game Master warns %(driver)s: %(reason)s"),
        "actions": ngettext(
            "The Game Master takes %(actions)d action from %(driver)s's next turn: %(reason)s",
            "The Game Master takes %(actions)d actions from %(driver)s's next turn: %(reason)s",
            facts["actions"],
        ),
        "disqualification": _("The Game Master disqualifies %(driver)s: %(reason)s"),
    }
    return texts[facts["penalty"]] % facts


def _undo(facts: Facts) -> str:
    if facts["driver"] is None:
        text = _("The Game Master takes back “%(action)s”.")
    else:
        text = _("The Game Master takes back “%(action)s” for %(driver)s.")
    return text % {**facts, "action": _(ACTIONS[facts["action"]])}


def _stop(facts: Facts) -> str:
    return _("The Game Master stops the race, and ranks those still racing by distance covered.")


SENTENCES: dict[str, Callable[[Facts], str]] = {
    "typed_dice": _typed_dice,
    "order": _order,
    "turn_end": _turn_end,
    "sanction": _sanction,
    "undo": _undo,
    "stop": _stop,
}
