"""The consequences of a legal action, as far as its driver can know them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.heat import legal, reactions, rounds
from rules.heat.cards import HEAT, flips_due, printed_speed
from rules.heat.odds import flip_odds
from rules.heat.schemas import actions
from rules.heat.schemas.preview import HeatCornerPreview, HeatPreview, HeatRange, Risk
from rules.heat.state import Car, Race
from rules.heat.track import Crossing


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action reduced to what it does to the car, before any flips."""

    start: int
    """Corners beyond this space are still to be checked."""
    speed: int = 0
    spaces: int = 0
    flips: int = 0
    cost: int = 0
    cooled: int = 0
    coolable: int = 0
    cluttered: bool = False


class Outcome(NamedTuple):
    chance: float
    speed: int
    space: int
    blocked: bool
    heat_due: dict[Crossing, int]

    def spins(self, engine: int) -> bool:
        return sum(self.heat_due.values()) > engine


def preview(race: Race, car: Car, action: actions.HeatAction) -> HeatPreview:
    attempt = _attempt(race, car, action)
    outcomes = _outcomes(race, car, attempt)
    engine = car.engine - attempt.cost + attempt.cooled
    return {
        "speed": _range([outcome.speed for outcome in outcomes]),
        "space": _range([outcome.space for outcome in outcomes]),
        "blocked": any(outcome.blocked for outcome in outcomes),
        "cost": attempt.cost,
        "engine": engine,
        "cluttered": attempt.cluttered,
        "corners": [_corner(crossing, outcomes) for crossing in outcomes[-1].heat_due],
        "spin": _risk(outcomes, engine),
        "spin_chance": round(sum((o.chance for o in outcomes if o.spins(engine)), 0.0), 4),
        "cooling": attempt.coolable,
        "spin_after_cooling": _risk(outcomes, engine + attempt.coolable),
    }


def _attempt(race: Race, car: Car, action: actions.HeatAction) -> Attempt:
    so_far = Attempt(car.turn.start, car.turn.speed, coolable=legal.coolable(car))
    match action:
        case actions.HeatPlanAction():
            return _planned(race, car, action)
        case actions.HeatBoostAction():
            return replace(so_far, flips=1, cost=reactions.BOOST_COST)
        case actions.HeatAdrenalineAction():
            extra = reactions.ADRENALINE_SPEED
            return replace(so_far, speed=so_far.speed + extra, spaces=extra)
        case actions.HeatCooldownAction(count=count):
            return replace(so_far, cooled=count, coolable=so_far.coolable - count)
        case actions.HeatSlipstreamAction(spaces=spaces):
            return replace(so_far, spaces=spaces, coolable=0)
        case actions.HeatDiscardAction() | actions.HeatRetireAction():
            return Attempt(car.space, car.turn.speed)


def _planned(race: Race, car: Car, plan: actions.HeatPlanAction) -> Attempt:
    cost = legal.shift_cost(car, plan.gear)
    if legal.is_cluttered(car, plan.gear):
        return Attempt(car.space, cost=cost, cluttered=True)
    speed = printed_speed(plan.cards)
    adrenaline = rounds.has_adrenaline(race.state, car)
    allowance = reactions.cooling_allowance(plan.gear, adrenaline=adrenaline)
    return Attempt(
        car.space,
        speed=speed,
        spaces=speed,
        flips=flips_due(plan.cards),
        cost=cost,
        coolable=min(allowance, car.hand.count(HEAT)),
    )


def _outcomes(race: Race, car: Car, attempt: Attempt) -> list[Outcome]:
    """One for each total that the flips may come to, slowest first."""
    traffic = race.traffic(car)
    outcomes = []
    for flipped, chance in flip_odds(car.deck, car.discard, attempt.flips):
        speed = attempt.speed + flipped
        target = car.space + attempt.spaces + flipped
        space = traffic.landing(target)
        due = {c: c.heat_due(speed) for c in race.track.crossings(attempt.start, space)}
        outcomes.append(Outcome(chance, speed, space, space < target, due))
    return outcomes


def _corner(crossing: Crossing, outcomes: list[Outcome]) -> HeatCornerPreview:
    return {
        "corner": crossing.corner,
        "space": crossing.space,
        "limit": crossing.limit,
        "heat": _range([outcome.heat_due.get(crossing, 0) for outcome in outcomes]),
        "certain": crossing in outcomes[0].heat_due,
    }


def _risk(outcomes: list[Outcome], engine: int) -> Risk:
    spins = [outcome.spins(engine) for outcome in outcomes]
    if all(spins):
        return "certain"
    return "possible" if any(spins) else "none"


def _range(values: list[int]) -> HeatRange:
    return {"min": min(values), "max": max(values)}
