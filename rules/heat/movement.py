"""Moving a car forwards through traffic."""

from rules.heat.schemas.events import MoveCause
from rules.heat.state import Car, Race


def move(race: Race, car: Car, spaces: int, cause: MoveCause) -> None:
    traffic = race.traffic(car)
    start = car.space
    car.space = traffic.landing(start + spaces)
    if car.space != start:
        car.spot = traffic.free_spot(car.space)
    race.record(
        car,
        {
            "type": "move",
            "cause": cause,
            "from_space": start,
            "space": car.space,
            "spot": car.spot,
            "blocked": start + spaces - car.space,
        },
    )
