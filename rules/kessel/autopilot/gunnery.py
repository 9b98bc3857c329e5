"""Adds the shots that are worth taking to a turn's orders."""

from rules.game import Json
from rules.kessel.builds import Machine
from rules.kessel.schemas.preview import KesselTarget
from rules.kessel.simulator import Simulator

GLANCING_WORTH = 3
PENETRATING_WORTH = 9
"""Like a route's worth, in inches of the lap."""


def with_shots(
    simulator: Simulator, orders: list[Json], *, gunners: int, pilot: bool
) -> tuple[list[Json], float]:
    """The orders with each firer's best shot along the way, and what those shots are worth."""
    if rest := simulator.preview(orders)["choices"]["drive"]:
        orders = [*orders, {"type": "drive", "inches": rest}]
    stops = [0] + [n for n, order in enumerate(orders, 1) if order["type"] in ("turn", "drive")]
    chances = [
        (stop, target) for stop in stops for target in simulator.preview(orders[:stop])["targets"]
    ]
    chances.sort(key=lambda chance: -_worth(chance[1]))
    firers = {"gunner": gunners, "pilot": int(pilot)}
    shots: dict[int, tuple[int, Json]] = {}
    worth = 0.0
    for stop, target in chances:
        weapon = target["weapon"]
        by = next((f for f, free in firers.items() if free and f in target["by"]), None)
        if weapon in shots or not by or not _worth(target):
            continue
        if by == "pilot" and _may_kill_firer(simulator.scene.mover.vehicle.machine, weapon):
            continue
        firers[by] -= 1
        worth += _worth(target)
        order = {"type": "shoot", "weapon": weapon, "target": target["target"], "by": by}
        shots[weapon] = stop, order
    armed = list(orders)
    for stop, order in sorted(shots.values(), key=lambda shot: -shot[0]):
        armed.insert(stop, order)
    return armed, worth


def _worth(target: KesselTarget) -> float:
    return sum(
        GLANCING_WORTH * odds["glancing"] + PENETRATING_WORTH * odds["penetrating"]
        for odds in (target["odds"], target["coaxial"])
        if odds
    )


def _may_kill_firer(machine: Machine, weapon: int) -> bool:
    return any(
        each.strength == "2d6" and weapon in (index, each.coaxial_with)
        for index, each in enumerate(machine.weapons)
    )
