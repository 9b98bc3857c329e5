"""One car's turn, from its plan to its refill. Actions arrive here already checked."""

from collections.abc import Sequence

from rules.heat import deck, draft, legal, reactions
from rules.heat.cards import flips_due
from rules.heat.corners import check_corners
from rules.heat.movement import move
from rules.heat.schemas import actions
from rules.heat.schemas.setup import HeatPickAction, HeatSwapAction
from rules.heat.state import FIRST_GEAR, Car, Plan, Race, Turn


def perform(race: Race, car: Car, action: actions.HeatAction) -> None:
    match action:
        case actions.HeatPlanAction(gear=gear, cards=cards):
            car.plan = Plan(gear, tuple(cards))
            car.orders = action.orders
            race.record(car, {"type": "planned", "gear": gear, "cards": list(cards)}, secret=True)
        case actions.HeatBoostAction():
            reactions.boost(race, car)
        case actions.HeatAdrenalineAction():
            reactions.take_adrenaline(race, car)
        case actions.HeatCooldownAction(count=count):
            reactions.cool(race, car, count)
        case actions.HeatSlipstreamAction(spaces=spaces):
            _end_reactions(race, car, spaces)
        case actions.HeatDiscardAction(cards=cards):
            _discard(race, car, cards)
        case HeatPickAction() | HeatSwapAction():
            draft.perform(race, car, action)
        case actions.HeatRetireAction():
            _retire(race, car)


def reveal(race: Race, car: Car, plan: Plan, *, adrenaline: bool) -> None:
    """Carry out the shift and the cards, and move."""
    from_gear, cost = car.gear, legal.shift_cost(car, plan.gear)
    cluttered = legal.is_cluttered(car, plan.gear)
    car.plan = None
    car.gear = plan.gear
    car.turn = Turn(start=car.space, decision="react", has_adrenaline=adrenaline)
    deck.pay_heat(car, cost)
    deck.take_from_hand(car, plan.cards)
    deck.play(car, plan.cards)
    if cluttered:
        flips = []
        car.turn.speed = 0
    else:
        flips = [deck.flip(car, race.chance) for _ in range(flips_due(plan.cards))]
    race.record(
        car,
        {
            "type": "reveal",
            "from_gear": from_gear,
            "gear": plan.gear,
            "heat_paid": cost,
            "cards": list(plan.cards),
            "flips": flips,
            "speed": car.turn.speed,
        },
    )
    if cluttered:
        car.gear = FIRST_GEAR
        race.record(car, {"type": "cluttered"})
        _refill(race, car)
    else:
        move(race, car, car.turn.speed, "reveal")


def skip_idle_steps(race: Race, car: Car) -> None:
    """Pass over the steps that would offer the driver nothing."""
    if car.turn.decision == "react" and not legal.can_react(race, car):
        _end_reactions(race, car, slipstream=0)
    if car.turn.decision == "discard" and not legal.discardable(car):
        _refill(race, car)


def _end_reactions(race: Race, car: Car, slipstream: int) -> None:
    if slipstream:
        move(race, car, slipstream, "slipstream")
    check_corners(race, car)
    laps_before = race.track.laps_completed(car.turn.start)
    for lap in range(laps_before, race.track.laps_completed(car.space)):
        race.record(car, {"type": "lap", "lap": lap + 1})
    if car.space >= race.track.finish:
        car.status = "finished"
        _end_turn(car)
    else:
        car.turn.decision = "discard"


def _discard(race: Race, car: Car, cards: Sequence[str]) -> None:
    if cards:
        deck.take_from_hand(car, cards)
        car.discard += cards
        race.record(car, {"type": "discard", "count": len(cards)})
    _refill(race, car)


def _refill(race: Race, car: Car) -> None:
    _end_turn(car)
    if drawn := deck.fill_hand(car, race.chance):
        race.record(car, {"type": "draw", "cards": drawn}, secret=True)


def _retire(race: Race, car: Car) -> None:
    car.status = "out"
    car.plan = None
    _end_turn(car)
    race.state.out.append(car.seat)
    race.record(car, {"type": "retire", "space": car.space})


def _end_turn(car: Car) -> None:
    deck.clear_play_area(car)
    car.turn.decision = None
