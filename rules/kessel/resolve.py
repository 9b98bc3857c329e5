"""Carries a plotted turn out: rolls its dice and changes the vehicles' conditions."""

from collections.abc import Sequence

from rules.kessel import collisions, rockets, shooting
from rules.kessel.dice import Log
from rules.kessel.geometry import published
from rules.kessel.ground import Scene
from rules.kessel.plot import Plot, plot, plot_drift, plot_orders
from rules.kessel.schemas.actions import KesselBoost, KesselBrakeRockets, KesselOrder
from rules.kessel.schemas.base import KesselFigures
from rules.kessel.vehicle import Vehicle, time_out


def play(log: Log, scene: Scene, figures: KesselFigures, orders: Sequence[KesselOrder]) -> Plot:
    """Returns what was done. The caller refuses beforehand, or looks at its `refusal`."""
    return carry_out(log, scene, figures, orders, plot(scene.frozen(), figures, orders))


def carry_out(
    log: Log, scene: Scene, figures: KesselFigures, orders: Sequence[KesselOrder], laid: Plot
) -> Plot:
    """As `play`, for orders that are already plotted on `scene.frozen()`."""
    # Plots read the condition with which the turn began, so they get a copy that stays so.
    vehicle, before = scene.mover.vehicle, laid.move.scene
    if isinstance(laid.rolled, KesselBrakeRockets):
        laid = plot(before, figures, orders, rockets.brake(log, vehicle, laid.rolled.count))
    braked = isinstance(laid.rolled, KesselBrakeRockets)
    for shot in laid.shots:
        shooting.fire(log, vehicle, shot.order.weapon, shot.order.by, shot.aim)
        if vehicle.condition.pilot_killed:
            laid = plot_orders(before, figures, orders[: shot.position + 1])
            break
    if laid.refusal:
        return laid
    if isinstance(laid.rolled, KesselBoost):
        laid = plot(before, figures, orders, rockets.boost(log, vehicle, laid.rolled.rockets))
    if not braked:
        vehicle.condition.speed = laid.turn.speed
    _arrive(log, vehicle, laid, orders)
    return laid


def drift(log: Log, scene: Scene, figures: KesselFigures) -> Plot:
    vehicle = scene.mover.vehicle
    laid = plot_drift(scene, figures, time_out(log, vehicle, figures))
    _arrive(log, vehicle, laid, [])
    return laid


def _arrive(log: Log, vehicle: Vehicle, laid: Plot, orders: Sequence[KesselOrder]) -> None:
    move = laid.move
    log.tell(
        vehicle.seat,
        {
            "type": "move",
            "orders": [order.model_dump() for order in orders[: laid.taken]],
            "lapsed": len(orders) - laid.taken,
            "path": move.path,
            "pose": published(move.pose),
            "inches": move.inches,
            "speed": vehicle.condition.speed,
            "actions_used": laid.turn.actions_used,
            "progress": float(move.progress),
            "flown_over": move.flown_over,
        },
    )
    if move.crash:
        seat = move.crash["other"]
        other = None if seat is None else move.scene.others[seat].vehicle
        collisions.collide(log, vehicle, move.crash, other)
    elif move.ending == "run_off":
        collisions.run_off(log, vehicle)
