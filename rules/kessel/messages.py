"""Why a race, an action or an order is refused."""

from rules.refusal import Refusal, gettext_noop

MESSAGES = {
    "no-such-track": gettext_noop("The track must be a layout, or one of: %(tracks)s."),
    "seat-count": gettext_noop("A race needs %(least)s to %(most)s vehicles, not %(count)s."),
    "grid-too-small": gettext_noop(
        "This track’s grid holds only %(places)s vehicles of that size."
    ),
    "no-such-seat": gettext_noop("This race has no seat %(seat)s."),
    "race-over": gettext_noop("The race is over."),
    "not-racing": gettext_noop("Your vehicle has left the table."),
    "not-your-turn": gettext_noop("It is not your turn."),
    "no-preview": gettext_noop("Only a turn’s orders can be previewed."),
    "no-actions": gettext_noop("Too few actions: that takes %(cost)s, with %(left)s left."),
    "stalled": gettext_noop("The vehicle has stalled: it takes no orders this turn."),
    "careering": gettext_noop("The vehicle is out of control: it can only fire booster rockets."),
    "after-boost": gettext_noop("A boost is the last order of a turn."),
    "after-brake-rockets": gettext_noop("Only shooting may follow brake rockets."),
    "brake-rockets-first": gettext_noop("Brake rockets must be the first order of a turn."),
    "drive-too-far": gettext_noop("Only %(left)s″ of the move are left."),
    "drive-too-short": gettext_noop("A drive is at least 1″, unless it completes the move."),
    "cannot-accelerate": gettext_noop("Damage leaves no acceleration this turn."),
    "not-faster": gettext_noop("Accelerate to more than the current speed of %(speed)s″."),
    "past-top-speed": gettext_noop("The top speed is %(top)s″."),
    "cannot-brake": gettext_noop("Damage leaves no braking this turn."),
    "not-slower": gettext_noop("Brake to less than the current speed of %(speed)s″."),
    "brake-too-late": gettext_noop("The speed cannot go below the %(driven)s″ already driven."),
    "turn-step": gettext_noop("A turn is a multiple of 5°, and not 0."),
    "turn-too-sharp": gettext_noop("At a speed of %(speed)s″, %(left)s° of turning are left."),
    "slide-step": gettext_noop("A slide is 1″ or 2″."),
    "slide-too-far": gettext_noop("At a speed of %(speed)s″, %(left)s″ of sliding are left."),
    "slide-too-soon": gettext_noop("Drive 3″ or turn before sliding more than 2″."),
    "cannot-hover": gettext_noop("Only a hovering vehicle can fly over another."),
    "no-booster-engine": gettext_noop("The vehicle has no booster engine."),
    "too-few-rockets": gettext_noop("Too few rockets: %(left)s left."),
    "cannot-shoot": gettext_noop("Damage prevents shooting this turn."),
    "no-such-weapon": gettext_noop("The vehicle has no such weapon."),
    "weapon-broken": gettext_noop("That weapon is broken."),
    "weapon-fired": gettext_noop("That weapon has fired this turn."),
    "weapon-coaxial": gettext_noop("A co-axial weapon fires with its main weapon."),
    "pilot-fired": gettext_noop("The pilot may shoot only once a turn."),
    "needs-gunner": gettext_noop("Only a gunner can fire a rear or turret weapon."),
    "no-gunner": gettext_noop("No gunner is free to fire."),
    "no-such-target": gettext_noop("The target must be another vehicle on the table."),
    "outside-arc": gettext_noop("The target is outside the weapon’s arc."),
    "no-line-of-sight": gettext_noop("An obstacle or another vehicle hides the target."),
}


def refuse(code: str, **params: object) -> Refusal:
    return Refusal(code, MESSAGES[code], **params)
