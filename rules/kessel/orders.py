"""What orders cost and whether they are allowed. It has no coordinates and rolls no dice."""

import math
from dataclasses import dataclass, field
from typing import assert_never

from rules.kessel.messages import refuse
from rules.kessel.schemas.actions import (
    KesselAccelerate,
    KesselBoost,
    KesselBrake,
    KesselBrakeRockets,
    KesselDrive,
    KesselFlyOver,
    KesselOrder,
    KesselShoot,
    KesselSlide,
    KesselTurn,
)
from rules.kessel.schemas.base import Firer, KesselFigures
from rules.kessel.shooting import coaxial
from rules.kessel.vehicle import CRAWL, Vehicle

SHOOTING_COST = 2
TURN_STEP = 5
ALLOWANCES = {9: 120, 12: 90, 15: 60, 18: 45, 21: 30, 24: 15}
"""Degrees, up to each speed."""
LONGEST_SLIDE = 2
SPEED_PER_SLIDE = 6
DRIVE_BETWEEN_SLIDES = 3
GUNNER_MOUNTS = ("rear", "turret")
PLACES = 3


def turn_allowance(speed: int) -> int | None:
    """None for any angle."""
    if speed <= CRAWL:
        return None
    return next((degrees for most, degrees in ALLOWANCES.items() if speed <= most), 0)


def slide_allowance(speed: int) -> int:
    return speed // SPEED_PER_SLIDE * LONGEST_SLIDE


@dataclass(slots=True)
class Turn:
    """The account of one turn's orders so far. Pydantic can store it as it is."""

    figures: KesselFigures
    speed: int
    gunners: int
    """Those who have yet to fire."""
    actions_used: int = 0
    driven: float = 0
    turned: int = 0
    slid: int = 0
    slide_run: int = 0
    since_slide: float = 0
    fired: list[int] = field(default_factory=list)
    pilot_fired: bool = False
    given: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, vehicle: Vehicle, figures: KesselFigures) -> "Turn":
        """For a vehicle that has taken the compulsory steps, which gave these figures."""
        return cls(figures, vehicle.condition.speed, vehicle.condition.gunners)

    @property
    def actions_left(self) -> int:
        return self.figures["actions"] - self.actions_used

    @property
    def inches_left(self) -> float:
        return float(max(0, round(self.speed - self.driven, PLACES)))

    @property
    def turn_left(self) -> int | None:
        allowance = turn_allowance(self.speed)
        return None if allowance is None else max(0, allowance - self.turned)

    @property
    def slide_left(self) -> int:
        return max(0, slide_allowance(self.speed) - self.slid)

    def take(self, vehicle: Vehicle, order: KesselOrder) -> None:
        """Charge for an order, or raise `Refusal` and change nothing. The vehicle is only read."""
        self.check_sequence(order.type)
        match order:
            case KesselDrive():
                self._drive(round(order.inches, PLACES))
            case KesselAccelerate():
                self._accelerate(order.to)
            case KesselBrake():
                self._brake(order.to)
            case KesselTurn():
                self._turn(abs(order.degrees))
            case KesselSlide():
                self._slide(abs(order.inches))
            case KesselShoot():
                self._shoot(vehicle, order.weapon, order.by)
            case KesselFlyOver():
                self._fly_over(vehicle)
            case KesselBoost():
                self._boost(vehicle, order.rockets)
            case KesselBrakeRockets():
                self._rockets(order.count, vehicle.condition.brake_rockets)
            case _:
                assert_never(order)
        self.given.append(order.type)

    def check_sequence(self, kind: str) -> None:
        """Refuse a type of order that damage or the earlier orders rule out."""
        control = self.figures["control"]
        if control == "stalled" or (control == "careering" and kind != "boost"):
            raise refuse(control)
        if "boost" in self.given:
            raise refuse("after-boost")
        if "brake_rockets" in self.given and kind != "shoot":
            raise refuse("after-brake-rockets")
        if kind == "brake_rockets" and self.given:
            raise refuse("brake-rockets-first")

    def check_weapon(self, vehicle: Vehicle, index: int, by: Firer) -> None:
        weapons, broken = vehicle.machine.weapons, vehicle.condition.broken_weapons
        if not self.figures["may_shoot"]:
            raise refuse("cannot-shoot")
        if index >= len(weapons):
            raise refuse("no-such-weapon")
        weapon = weapons[index]
        faults = {
            "weapon-broken": index in broken,
            "weapon-fired": index in self.fired,
            "weapon-coaxial": weapon.coaxial_with not in (None, *broken),
            "no-gunner": by == "gunner" and not self.gunners,
            "needs-gunner": by == "pilot" and weapon.mount in GUNNER_MOUNTS,
            "pilot-fired": by == "pilot" and self.pilot_fired,
        }
        for code, applies in faults.items():
            if applies:
                raise refuse(code)
        self._afford(SHOOTING_COST if by == "pilot" else 0)

    def _afford(self, cost: int) -> None:
        if cost > self.actions_left:
            raise refuse("no-actions", cost=cost, left=self.actions_left)

    def _spend(self, cost: int) -> None:
        self._afford(cost)
        self.actions_used += cost

    def _drive(self, inches: float) -> None:
        if inches > self.inches_left:
            raise refuse("drive-too-far", left=f"{self.inches_left:g}")
        if inches < min(1, self.inches_left):
            raise refuse("drive-too-short")
        self.driven = round(self.driven + inches, PLACES)
        self.since_slide = round(self.since_slide + inches, PLACES)
        if self.since_slide >= DRIVE_BETWEEN_SLIDES:
            self.slide_run = 0

    def _accelerate(self, to: int) -> None:
        if not self.figures["acceleration"]:
            raise refuse("cannot-accelerate")
        if to <= self.speed:
            raise refuse("not-faster", speed=self.speed)
        if to > self.figures["top_speed"]:
            raise refuse("past-top-speed", top=self.figures["top_speed"])
        self._spend(math.ceil((to - self.speed) / self.figures["acceleration"]))
        self.speed = to

    def _brake(self, to: int) -> None:
        if not self.figures["braking"]:
            raise refuse("cannot-brake")
        if to >= self.speed:
            raise refuse("not-slower", speed=self.speed)
        if to < self.driven:
            raise refuse("brake-too-late", driven=f"{self.driven:g}")
        self._spend(math.ceil((self.speed - to) / self.figures["braking"]))
        self.speed = to

    def _turn(self, degrees: int) -> None:
        if not degrees or degrees % TURN_STEP:
            raise refuse("turn-step")
        if self.turn_left is not None and degrees > self.turn_left:
            raise refuse("turn-too-sharp", speed=self.speed, left=self.turn_left)
        self._spend(1)
        self.turned += degrees
        self.slide_run = 0

    def _slide(self, inches: int) -> None:
        if not 1 <= inches <= LONGEST_SLIDE:
            raise refuse("slide-step")
        if inches > self.slide_left:
            raise refuse("slide-too-far", speed=self.speed, left=self.slide_left)
        if self.slide_run + inches > LONGEST_SLIDE:
            raise refuse("slide-too-soon")
        self._spend(1)
        self.slid += inches
        self.slide_run += inches
        self.since_slide = 0

    def _shoot(self, vehicle: Vehicle, index: int, by: Firer) -> None:
        self.check_weapon(vehicle, index, by)
        if by == "pilot":
            self._spend(SHOOTING_COST)
            self.pilot_fired = True
        else:
            self.gunners -= 1
        self.fired += [n for n in (index, coaxial(vehicle.machine, index)) if n is not None]

    def _fly_over(self, vehicle: Vehicle) -> None:
        if not vehicle.machine.hover:
            raise refuse("cannot-hover")
        self._spend(1)

    def _boost(self, vehicle: Vehicle, rockets: int | None) -> None:
        if rockets:
            self._rockets(rockets, vehicle.condition.booster_rockets)
        elif not vehicle.machine.booster_engine:
            raise refuse("no-booster-engine")
        elif self.figures["control"] == "careering":
            raise refuse("careering")
        else:
            self._spend(1)
        self.driven = self.speed

    def _rockets(self, count: int, left: int) -> None:
        if count > left:
            raise refuse("too-few-rockets", left=left)
        self._spend(1)
