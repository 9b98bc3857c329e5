"""Steps 4 and 5: adrenaline, boosting and cooling."""

from rules.heat import deck
from rules.heat.cards import HEAT
from rules.heat.movement import move
from rules.heat.state import Car, Race

BOOST_COST = 1
ADRENALINE_SPEED = 1
ADRENALINE_COOLING = 1
COOLING_BY_GEAR = {1: 3, 2: 1}
LARGE_FIELD = 5


def has_adrenaline(place: int, started: int) -> bool:
    """Whether this place in the round's order is the last, or in a large field the last but one."""
    return started - place < (2 if started >= LARGE_FIELD else 1)


def cooling_allowance(gear: int, *, adrenaline: bool) -> int:
    return COOLING_BY_GEAR.get(gear, 0) + (ADRENALINE_COOLING if adrenaline else 0)


def boost(race: Race, car: Car) -> None:
    car.turn.boosted = True
    deck.pay_heat(car, BOOST_COST)
    flip = deck.flip(car, race.chance)
    race.record(
        car, {"type": "boost", "heat_paid": BOOST_COST, "flip": flip, "speed": car.turn.speed}
    )
    move(race, car, flip["value"], "boost")


def take_adrenaline(race: Race, car: Car) -> None:
    car.turn.used_adrenaline = True
    car.turn.speed += ADRENALINE_SPEED
    race.record(car, {"type": "adrenaline", "speed": car.turn.speed})
    move(race, car, ADRENALINE_SPEED, "adrenaline")


def cool(race: Race, car: Car, count: int) -> None:
    deck.take_from_hand(car, [HEAT] * count)
    car.engine += count
    car.turn.cooled += count
    race.record(car, {"type": "cooldown", "count": count, "engine": car.engine})
