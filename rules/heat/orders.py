"""Playing a turn by its driver's standing orders.

Every choice rests on the seat's legal choices and previews, so on nothing that its driver could
not know. The orders' actions are not logged: a replay works them out again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rules.heat import legal, rounds, turn
from rules.heat.cards import CARDS
from rules.heat.preview import preview
from rules.heat.schemas import SCHEMAS
from rules.heat.schemas.actions import HeatAction, HeatDiscardAction, HeatSlipstreamAction
from rules.heat.schemas.orders import HeatLimit, HeatOrders
from rules.heat.schemas.preview import HeatPreview
from rules.heat.schemas.view import HeatChoices
from rules.heat.state import Car, Race


def advance(race: Race) -> None:
    """Play on until somebody has a choice that no order covers, or the race is over."""
    rounds.advance(race)
    while follow(race):
        rounds.advance(race)


def follow(race: Race) -> bool:
    """Play the turn in progress as far as its orders go. False if they did nothing."""
    followed = False
    while (car := race.driving()) and car.orders:
        choices = legal.choices(race, car)
        action = _choose(race, car, car.orders, choices)
        if action is None:
            break
        _tell(race, car, action, choices)
        turn.perform(race, car, action)
        turn.skip_idle_steps(race, car)
        followed = True
    return followed


def _choose(race: Race, car: Car, orders: HeatOrders, choices: HeatChoices) -> HeatAction | None:
    """None if the driver must be asked. The rules forfeit a card that cooling cannot pay for."""
    if choices["cooldown"]:
        return _action("cooldown", count=choices["cooldown"]) if orders.cool == "all" else None
    if not orders.are_full and _a_card_offers_a_choice(choices):
        return None
    if tidying := _tidy(car, choices):
        return tidying
    match choices["decision"]:
        case "speed":
            return _choose_speed(race, car, choices["speeds"])
        case "react":
            return _react(race, car, orders, choices)
        case _:
            return None if orders.discard == "ask" else _discard(orders.discard, choices)


def _a_card_offers_a_choice(choices: HeatChoices) -> bool:
    return any(
        (
            choices["speeds"],
            choices["unpaid"],
            choices["super_cool"],
            choices["reduce_stress"],
            choices["salvage"],
            choices["direct_play"],
            choices["accelerate"],
            choices["draft"],
            choices["refresh"],
        )
    )


def _tidy(car: Car, choices: HeatChoices) -> HeatAction | None:
    """The symbols that cost nothing and do not move the car."""
    if choices["super_cool"]:
        return _action("super_cool", count=choices["super_cool"])
    if choices["reduce_stress"]:
        return _action("reduce_stress", count=choices["reduce_stress"])
    useful = [card for card in car.discard if CARDS[card].discardable]
    if choices["salvage"] and useful:
        useful.sort(key=lambda card: CARDS[card].speeds[-1], reverse=True)
        return _action("salvage", cards=useful[: choices["salvage"]])
    return None


def _choose_speed(race: Race, car: Car, speeds: Sequence[int]) -> HeatAction:
    """The fastest that costs no more than the slowest."""
    moves = [_action("move", speed=speed) for speed in sorted(speeds, reverse=True)]
    costs = [_corner_heat(preview(race, car, move)) for move in moves]
    return moves[costs.index(min(costs))]


def _react(race: Race, car: Car, orders: HeatOrders, choices: HeatChoices) -> HeatAction | None:
    """The boost comes first, so that the sure moves are chosen knowing its flip."""
    if choices["boost"]:
        boost = _action("boost")
        if orders.boost == "ask":
            return None
        if orders.boost == "safe" and preview(race, car, boost)["spin"] == "none":
            return boost
    for move, limit in _sure_moves(orders, choices):
        if limit == "ask":
            return None
        if _is_within(race, car, move, limit) and _gains_ground(race, car, move, orders):
            return move
    if orders.slipstream == "ask" and any(choices["slipstream"]):
        return None
    return _slipstream(race, car, orders.slipstream)


def _sure_moves(orders: HeatOrders, choices: HeatChoices) -> Iterator[tuple[HeatAction, HeatLimit]]:
    """Those that add speed follow the order for adrenaline, and the other that for slipstream."""
    if choices["accelerate"]:
        yield _action("accelerate"), orders.adrenaline
    if choices["draft"]:
        yield _action("draft", spaces=choices["draft"]), orders.slipstream
    if choices["adrenaline"]:
        yield _action("adrenaline"), orders.adrenaline


def _slipstream(race: Race, car: Car, limit: HeatLimit) -> HeatAction:
    """The longest that the limit allows, or none."""
    for spaces in sorted(filter(None, legal.choices(race, car)["slipstream"]), reverse=True):
        slipstream = _action("slipstream", spaces=spaces)
        if _is_within(race, car, slipstream, limit):
            return slipstream
    return _action("slipstream", spaces=0)


def _is_within(race: Race, car: Car, move: HeatAction, limit: HeatLimit) -> bool:
    """Whether the move adds no more Heat to the corners than the limit, and cannot spin."""
    if isinstance(limit, str):
        return False
    staying, moving = preview(race, car, _action("slipstream", spaces=0)), preview(race, car, move)
    return moving["spin"] == "none" and _corner_heat(moving) - _corner_heat(staying) <= limit


def _gains_ground(race: Race, car: Car, move: HeatAction, orders: HeatOrders) -> bool:
    """A short move can be blocked, or lose a longer slipstream. It must involve no chance."""
    moved = deepcopy(car)
    cars = [moved if other is car else other for other in race.state.cars]
    imagined = replace(race, state=replace(race.state, cars=cars), events=[])
    turn.perform(imagined, moved, move)
    return _reach(imagined, moved, orders) > _reach(race, car, orders)


def _reach(race: Race, car: Car, orders: HeatOrders) -> int:
    return preview(race, car, _slipstream(race, car, orders.slipstream))["space"]["max"]


def _corner_heat(outlook: HeatPreview) -> int:
    return sum(corner["heat"]["max"] for corner in outlook["corners"])


def _discard(wanted: Sequence[str], choices: HeatChoices) -> HeatAction:
    """As many of the wanted cards as the rules still allow, the first named first."""
    allowed = list((Counter(wanted) & Counter(choices["discardable"])).elements())
    return _action("discard", cards=allowed[: choices["most_discards"]], refresh=choices["refresh"])


def _tell(race: Race, car: Car, action: HeatAction, choices: HeatChoices) -> None:
    """Note for the driver alone what the orders take, and what they finally pass up."""
    notes: dict[str, bool] = {action.type: True}
    if isinstance(action, HeatSlipstreamAction):
        offered = {"boost": choices["boost"], "adrenaline": choices["adrenaline"]}
        notes = {name: False for name, is_offered in offered.items() if is_offered}
        if any(choices["slipstream"]):
            notes["slipstream"] = action.spaces > 0
    elif isinstance(action, HeatDiscardAction):
        notes = {"discard": bool(action.cards)} | ({"refresh": True} if action.refresh else {})
    for name, taken in notes.items():
        race.record(car, {"type": "ordered", "action": name, "taken": taken}, secret=True)


def _action(kind: str, **fields: Any) -> HeatAction:
    action: HeatAction = SCHEMAS.action.validate_python({"type": kind, **fields})
    return action
