"""What is legal. The same tests refuse an action and list the choices, so they cannot differ."""

from collections.abc import Sequence

from rules.heat import draft
from rules.heat.cards import CARDS, HEAT
from rules.heat.reactions import BOOST_COST, cooling_allowance
from rules.heat.schemas import actions
from rules.heat.schemas.base import Decision
from rules.heat.schemas.setup import HeatPickAction, HeatSwapAction
from rules.heat.schemas.view import HeatChoices, HeatGearChoice
from rules.heat.slipstream import slipstream_lengths, slipstream_refusal
from rules.heat.state import Car, Race
from rules.refusal import Refusal, gettext_noop

GEARS = range(1, 5)
LONGEST_SHIFT = 2
ANSWERS: dict[Decision, set[str]] = {
    "pick": {"pick"},
    "swap": {"swap"},
    "plan": {"plan"},
    "react": {"boost", "adrenaline", "cooldown", "slipstream"},
    "discard": {"discard"},
}
REMINDERS: dict[Decision, str] = {
    "pick": gettext_noop("Pick an upgrade first."),
    "swap": gettext_noop("Swap an upgrade, or decline to, first."),
    "plan": gettext_noop("Choose a gear and cards first."),
    "react": gettext_noop(
        "You have moved: react, or end your reactions with a slipstream of 0 or more."
    ),
    "discard": gettext_noop("Your corners have been checked: all that is left is to discard."),
}


def check(race: Race, car: Car, action: actions.HeatAction) -> None:
    """Raise the refusal that this action deserves, if any."""
    if refusal := _timing_refusal(race, car, action) or _rule_refusal(race, car, action):
        raise refusal


def not_your_turn() -> Refusal:
    return Refusal("not-your-turn", gettext_noop("It is not your turn."))


def choices(race: Race, car: Car) -> HeatChoices:
    decision = race.decision(car)
    changing = race.may_change_plan(car)
    planning, reacting = decision == "plan" or changing, decision == "react"
    return {
        "decision": decision,
        "change_plan": changing,
        "gears": _gear_choices(car) if planning else [],
        "playable": sorted(playable(car)) if planning else [],
        "boost": reacting and not _boost_refusal(car),
        "adrenaline": reacting and not _adrenaline_refusal(car),
        "cooldown": coolable(car) if reacting else 0,
        "slipstream": slipstream_lengths(race, car) if reacting else [],
        "discardable": sorted(discardable(car)) if decision == "discard" else [],
        "upgrades": draft.pickable(race, car),
        "retire": car.status == "racing",
    }


def can_react(race: Race, car: Car) -> bool:
    return (
        not _boost_refusal(car)
        or coolable(car) > 0
        or not _adrenaline_refusal(car)
        or any(slipstream_lengths(race, car))
    )


def shift_cost(car: Car, gear: int) -> int:
    return max(0, abs(gear - car.gear) - 1)


def playable(car: Car) -> list[str]:
    return [card for card in car.hand if CARDS[card].playable]


def is_cluttered(car: Car, gear: int) -> bool:
    return len(playable(car)) < gear


def discardable(car: Car) -> list[str]:
    return [card for card in car.hand if CARDS[card].discardable]


def coolable(car: Car) -> int:
    allowance = cooling_allowance(car.gear, adrenaline=car.turn.has_adrenaline)
    return min(allowance - car.turn.cooled, car.hand.count(HEAT))


def _gear_choices(car: Car) -> list[HeatGearChoice]:
    return [
        {
            "gear": gear,
            "cost": shift_cost(car, gear),
            "cards": gear,
            "cluttered": is_cluttered(car, gear),
        }
        for gear in GEARS
        if not _shift_refusal(car, gear)
    ]


def _timing_refusal(race: Race, car: Car, action: actions.HeatAction) -> Refusal | None:
    if car.status != "racing":
        return Refusal("not-racing", gettext_noop("Your car is no longer racing."))
    if action.type == "retire":
        return None
    if action.type == "plan" and race.may_change_plan(car):
        return None
    decision = race.decision(car)
    if decision is None:
        if action.type == "plan" and car.plan:
            return Refusal(
                "already-planned", gettext_noop("Every plan is in: it is too late to change yours.")
            )
        return not_your_turn()
    if action.type not in ANSWERS[decision]:
        return Refusal("wrong-step", REMINDERS[decision])
    return None


def _rule_refusal(race: Race, car: Car, action: actions.HeatAction) -> Refusal | None:
    match action:
        case actions.HeatPlanAction(gear=gear, cards=cards):
            return _shift_refusal(car, gear) or _play_refusal(car, gear, cards)
        case actions.HeatBoostAction():
            return _boost_refusal(car)
        case actions.HeatAdrenalineAction():
            return _adrenaline_refusal(car)
        case actions.HeatCooldownAction(count=count):
            return _cooldown_refusal(car, count)
        case actions.HeatSlipstreamAction(spaces=spaces):
            return slipstream_refusal(race, car, spaces)
        case actions.HeatDiscardAction(cards=cards):
            return _discard_refusal(car, cards)
        case HeatPickAction() | HeatSwapAction():
            return draft.refusal(race, car, action)
        case actions.HeatRetireAction():
            return None


def _shift_refusal(car: Car, gear: int) -> Refusal | None:
    if abs(gear - car.gear) > LONGEST_SHIFT:
        return Refusal("shift-too-far", gettext_noop("You can shift by two gears at most."))
    if shift_cost(car, gear) > car.engine:
        return Refusal(
            "shift-no-heat", gettext_noop("Your engine has no Heat to pay for a two-gear shift.")
        )
    return None


def _play_refusal(car: Car, gear: int, cards: Sequence[str]) -> Refusal | None:
    if len(cards) != gear:
        return Refusal(
            "card-count",
            gettext_noop("Play as many cards as your gear: %(gear)s, not %(count)s."),
            gear=gear,
            count=len(cards),
        )
    if refusal := _hand_refusal(car, cards):
        return refusal
    filling = max(0, gear - len(playable(car)))
    if sum(not CARDS[card].playable for card in cards) > filling:
        return Refusal(
            "heat-not-playable",
            gettext_noop("Heat cannot be played while you hold another card to play."),
        )
    return None


def _boost_refusal(car: Car) -> Refusal | None:
    if car.turn.boosted:
        return Refusal("already-boosted", gettext_noop("You can boost only once a turn."))
    if car.engine < BOOST_COST:
        return Refusal("boost-no-heat", gettext_noop("Your engine has no Heat to pay for a boost."))
    return None


def _adrenaline_refusal(car: Car) -> Refusal | None:
    if not car.turn.has_adrenaline:
        return Refusal(
            "no-adrenaline", gettext_noop("Adrenaline is only for the back of the field.")
        )
    if car.turn.used_adrenaline:
        return Refusal(
            "adrenaline-used", gettext_noop("You have already taken your adrenaline this turn.")
        )
    return None


def _cooldown_refusal(car: Car, count: int) -> Refusal | None:
    if count > coolable(car):
        return Refusal(
            "too-much-cooling",
            gettext_noop(
                "Your gear and hand let you cool %(most)s more Heat this turn, not %(count)s."
            ),
            most=coolable(car),
            count=count,
        )
    return None


def _discard_refusal(car: Car, cards: Sequence[str]) -> Refusal | None:
    if refusal := _hand_refusal(car, cards):
        return refusal
    if not all(CARDS[card].discardable for card in cards):
        return Refusal("not-discardable", gettext_noop("Heat and Stress cannot be discarded."))
    return None


def _hand_refusal(car: Car, cards: Sequence[str]) -> Refusal | None:
    for card in cards:
        if cards.count(card) > car.hand.count(card):
            return Refusal(
                "not-in-hand",
                gettext_noop("Your hand holds %(held)s of the card “%(card)s”, not %(count)s."),
                card=card,
                held=car.hand.count(card),
                count=cards.count(card),
            )
    return None
