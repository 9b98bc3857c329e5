"""What orders would lead to, for a pilot who is composing them and for the autopilot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.kessel import collisions, shooting
from rules.kessel.choices import choices
from rules.kessel.dice import FACES
from rules.kessel.geometry import Model, published
from rules.kessel.ground import Scene
from rules.kessel.odds import odds
from rules.kessel.plot import Plot, plot
from rules.kessel.rockets import ENGINE_DICE
from rules.kessel.schemas.actions import KesselBoost, KesselOrder
from rules.kessel.schemas.base import Firer, KesselFigures
from rules.kessel.schemas.preview import (
    KesselChoices,
    KesselOutcome,
    KesselPreview,
    KesselRange,
    KesselTarget,
)
from rules.kessel.vehicle import Vehicle
from rules.refusal import Refusal


def checked(scene: Scene, figures: KesselFigures, orders: Sequence[KesselOrder]) -> Plot:
    """The plot of legal orders. A refusal says which order, from 1, as its `order`."""
    laid = plot(scene, figures, orders)
    if refusal := laid.refusal:
        raise Refusal(refusal.code, refusal.message, **refusal.params, order=laid.taken + 1)
    return laid


def preview(scene: Scene, figures: KesselFigures, orders: Sequence[KesselOrder]) -> KesselPreview:
    laid = checked(scene, figures, orders)
    vehicle, turn = scene.mover.vehicle, laid.turn
    further = choices(vehicle, turn, stopped=laid.lapsing)
    return {
        **outcome(laid),
        "pose": published(laid.pose),
        "speed": turn.speed,
        "actions_used": turn.actions_used,
        "actions_left": turn.actions_left,
        "inches_left": 0.0 if laid.lapsing else turn.inches_left,
        "turn_left": turn.turn_left,
        "slide_left": turn.slide_left,
        "lapsed": len(orders) - laid.taken,
        "shots": [_target(vehicle, s.order.weapon, [s.order.by], s.aim) for s in laid.shots],
        "targets": list(targets(scene, Model(vehicle, laid.pose), further)),
        "choices": further,
        "range": _range(scene, figures, orders, laid),
    }


def outcome(laid: Plot) -> KesselOutcome:
    move, speed = laid.move, laid.turn.speed
    if move.crash:
        speed = collisions.speed_after(speed, move.crash)
    elif move.ending == "run_off":
        speed = min(speed, collisions.RUN_OFF_SPEED)
    return {
        "path": move.path,
        "final": published(move.pose),
        "final_speed": speed,
        "progress": float(move.progress),
        "ending": move.ending,
        "collision": move.crash,
    }


def targets(scene: Scene, shooter: Model, legal: KesselChoices) -> Iterator[KesselTarget]:
    ready: dict[Firer, list[int]] = {
        "pilot": legal["pilot_weapons"],
        "gunner": legal["gunner_weapons"],
    }
    for weapon in sorted({*ready["pilot"], *ready["gunner"]}):
        by = [firer for firer in ready if weapon in ready[firer]]
        for seat in scene.others:
            with suppress(Refusal):
                yield _target(shooter.vehicle, weapon, by, scene.aim(shooter, weapon, seat))


def _target(vehicle: Vehicle, weapon: int, by: list[Firer], aim: shooting.Aim) -> KesselTarget:
    weapons, second = vehicle.machine.weapons, shooting.follower(vehicle, weapon, aim.range)
    return {
        "weapon": weapon,
        "target": aim.target.seat,
        "by": by,
        "range": aim.range,
        "side": aim.side,
        "odds": odds(weapons[weapon], aim),
        "coaxial": None if second is None else odds(weapons[second], aim),
    }


def _range(
    scene: Scene, figures: KesselFigures, orders: Sequence[KesselOrder], laid: Plot
) -> KesselRange | None:
    order = laid.rolled
    if order is None:
        return None
    dice = (order.rockets or ENGINE_DICE) if isinstance(order, KesselBoost) else order.count
    return {
        "purpose": "boost" if isinstance(order, KesselBoost) else "brake",
        "least": dice,
        "most": dice * FACES,
        "at_least": outcome(plot(scene, figures, orders, dice)),
        "at_most": outcome(plot(scene, figures, orders, dice * FACES)),
    }
