"""What a finished race hands on to a season."""

from rules.game import Placing
from rules.heat import kits, rounds
from rules.heat.state import Car, Race


def placings(race: Race) -> list[Placing]:
    cars = race.state.cars
    return [_placing(race, cars[seat], ahead) for ahead, seat in enumerate(rounds.standings(race))]


def _placing(race: Race, car: Car, ahead: int) -> Placing:
    has_kit = race.garage == "championship" and car.legend is None
    kit = kits.kept_by(car).model_dump() if has_kit else None
    if car.status == "out":
        return Placing(car.seat, "dnf", kit=kit)
    bonuses = race.event.bonus
    return Placing(car.seat, "finished", bonuses[ahead] if ahead < len(bonuses) else 0, kit)
