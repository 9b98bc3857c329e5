"""Which orders may come next in a turn."""

import math
from collections.abc import Callable

from rules.kessel.orders import LONGEST_SLIDE, Turn
from rules.kessel.schemas.base import Firer
from rules.kessel.schemas.preview import KesselChoices
from rules.kessel.vehicle import Vehicle
from rules.refusal import Refusal

HALF_TURN = 180


def choices(vehicle: Vehicle, turn: Turn, *, stopped: bool = False) -> KesselChoices:
    """`stopped` says that any further order would lapse."""
    machine, condition, figures = vehicle.machine, vehicle.condition, turn.figures

    def free(kind: str) -> bool:
        return not stopped and _passes(turn.check_sequence, kind)

    def paid(kind: str) -> bool:
        return turn.actions_left > 0 and free(kind)

    def weapons(by: Firer) -> list[int]:
        indexes = range(len(machine.weapons) if free("shoot") else 0)
        return [index for index in indexes if _passes(turn.check_weapon, vehicle, index, by)]

    fastest = min(figures["top_speed"], turn.speed + turn.actions_left * figures["acceleration"])
    slowest = max(math.ceil(turn.driven), turn.speed - turn.actions_left * figures["braking"])
    degrees = HALF_TURN if turn.turn_left is None else turn.turn_left
    return {
        "drive": turn.inches_left if free("drive") else 0.0,
        "accelerate": fastest if paid("accelerate") and fastest > turn.speed else None,
        "brake": slowest if paid("brake") and slowest < turn.speed else None,
        "turn": degrees if paid("turn") else 0,
        "slide": min(turn.slide_left, LONGEST_SLIDE - turn.slide_run) if paid("slide") else 0,
        "pilot_weapons": weapons("pilot"),
        "gunner_weapons": weapons("gunner"),
        "fly_over": machine.hover and paid("fly_over"),
        "boost_engine": (
            machine.booster_engine and paid("boost") and figures["control"] != "careering"
        ),
        "booster_rockets": condition.booster_rockets if paid("boost") else 0,
        "brake_rockets": condition.brake_rockets if paid("brake_rockets") else 0,
    }


def _passes(check: Callable[..., None], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True
