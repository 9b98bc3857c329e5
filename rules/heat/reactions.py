"""Steps 4 and 5: adrenaline, boosting and cooling."""

from rules.heat import allowances, deck
from rules.heat.cards import HEAT
from rules.heat.movement import move
from rules.heat.state import Car, Race

ADRENALINE_SPEED = 1
LARGE_FIELD = 5


def has_adrenaline(place: int, started: int) -> bool:
    """Whether this place in the round's order is the last, or in a large field the last but one."""
    return started - place < (2 if started >= LARGE_FIELD else 1)


def boost(race: Race, car: Car) -> None:
    car.turn.boosted = True
    cost = allowances.boost_cost(race, car)
    deck.pay_heat(car, cost)
    flip = deck.flip(car, race.chance)
    race.record(car, {"type": "boost", "heat_paid": cost, "flip": flip, "speed": car.turn.speed})
    move(race, car, flip["value"], "boost")


def take_adrenaline(race: Race, car: Car) -> None:
    car.turn.used_adrenaline = True
    car.turn.speed += ADRENALINE_SPEED
    race.record(car, {"type": "adrenaline", "speed": car.turn.speed})
    move(race, car, ADRENALINE_SPEED, "adrenaline")


def cool(race: Race, car: Car, count: int) -> None:
    return_heat(race, car, count)
    race.record(car, {"type": "cooldown", "count": count, "engine": car.engine})


def return_heat(race: Race, car: Car, count: int) -> None:
    """The weather's cooling is used first, as the car may yet leave its sector."""
    by_weather = min(count, allowances.weather_cooling(race, car))
    deck.take_from_hand(car, [HEAT] * count)
    car.engine += count
    car.turn.cooled_by_weather += by_weather
    car.turn.cooled += count - by_weather
