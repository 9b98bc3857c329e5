"""A driver that sees only its seat's view, and values everything in rounds still to drive."""

from rules.game import Json
from rules.heat.autopilot import discarding, drafting, planning, reacting
from rules.heat.autopilot.driver import Driver
from rules.heat.schemas.view import HeatOwnSeat, HeatView


def choose(view: HeatView, me: HeatOwnSeat) -> Json:
    choices = me["choices"]
    match choices["decision"]:
        case "pick":
            return drafting.pick(choices["upgrades"])
        case "swap":
            return drafting.swap(choices["upgrades"], view["cars"][me["seat"]]["upgrades"])
        case "plan":
            return planning.plan(Driver(view, me))
        case "speed":
            return planning.choose_speed(Driver(view, me))
        case "pay":
            return reacting.pay(Driver(view, me))
        case "react":
            return reacting.react(Driver(view, me))
        case _:
            return discarding.discard(Driver(view, me))
