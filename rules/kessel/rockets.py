"""Boosts and brake rockets: the orders whose distance is rolled."""

from rules.kessel.damage import automatic_hit
from rules.kessel.dice import Log
from rules.kessel.vehicle import Vehicle

ENGINE_DICE = 2


def boost(log: Log, vehicle: Vehicle, rockets: int | None) -> int:
    """Fire rockets, or with None the booster engine. Returns the inches to go on."""
    dice = log.roll("boost", rockets or ENGINE_DICE)
    vehicle.condition.booster_rockets -= rockets or 0
    log.tell(vehicle.seat, {"type": "boost", "rockets": rockets, "dice": dice})
    return sum(dice)


def brake(log: Log, vehicle: Vehicle, count: int) -> int:
    """Fire brake rockets and lower the speed. Returns the roll."""
    condition, before = vehicle.condition, vehicle.condition.speed
    dice = log.roll("brake", count)
    condition.brake_rockets -= count
    condition.speed, excess = max(0, before - sum(dice)), max(0, sum(dice) - before)
    log.tell(
        vehicle.seat,
        {
            "type": "brake_rockets",
            "dice": dice,
            "from_speed": before,
            "speed": condition.speed,
            "excess": excess,
        },
    )
    if excess and vehicle.machine.hover:
        automatic_hit(log, vehicle, "brake_rockets")
    return sum(dice)
