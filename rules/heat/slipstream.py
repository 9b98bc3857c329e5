"""Step 6: who may slipstream, and how far."""

from rules.heat.state import Car, Race
from rules.refusal import Refusal, gettext_noop

SLIPSTREAM = 2


def slipstream_lengths(race: Race, car: Car) -> list[int]:
    return [spaces for spaces in (0, SLIPSTREAM) if not slipstream_refusal(race, car, spaces)]


def slipstream_refusal(race: Race, car: Car, spaces: int) -> Refusal | None:
    if spaces == 0:
        return None
    traffic = race.traffic(car)
    if not (traffic.has_car(car.space) or traffic.has_car(car.space + 1)):
        return Refusal(
            "no-slipstream",
            gettext_noop("To slipstream, you must be beside a car or one space behind one."),
        )
    if spaces != SLIPSTREAM:
        return Refusal(
            "slipstream-length",
            gettext_noop("A slipstream is %(length)s spaces, not %(spaces)s."),
            length=SLIPSTREAM,
            spaces=spaces,
        )
    if car.space + spaces >= race.track.finish:
        return Refusal(
            "slipstream-finish", gettext_noop("You cannot slipstream over or after the finish.")
        )
    if traffic.landing(car.space + spaces) == car.space:
        return Refusal(
            "slipstream-blocked", gettext_noop("The spaces ahead are full: you would not move.")
        )
    return None
