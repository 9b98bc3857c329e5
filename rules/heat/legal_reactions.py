"""The part of `legal` that concerns steps 3-5: the speed, and each reaction."""

from collections.abc import Sequence
from typing import assert_never

from rules.heat import allowances
from rules.heat.cards import CARDS, bearing, possible_speeds
from rules.heat.conditions import sector
from rules.heat.costs import heat_cost
from rules.heat.legal_cards import pile_refusal, tunnel_refusal
from rules.heat.schemas import actions
from rules.heat.state import Car, Race
from rules.refusal import Refusal, gettext_noop

TOO_MANY = {
    "too-much-cooling": gettext_noop(
        "Your gear and hand let you cool %(most)s more Heat this turn, not %(count)s."
    ),
    "too-much-super-cooling": gettext_noop(
        "Your cards and discard pile let you super-cool %(most)s more Heat, not %(count)s."
    ),
    "too-much-stress": gettext_noop(
        "Your cards and hand let you discard %(most)s more Stress, not %(count)s."
    ),
    "too-much-salvage": gettext_noop(
        "Your cards let you salvage %(most)s more from your discard pile, not %(count)s."
    ),
}


def refusal(race: Race, car: Car, action: actions.HeatReaction) -> Refusal | None:
    match action:
        case actions.HeatBoostAction():
            return boost_refusal(race, car)
        case actions.HeatAdrenalineAction():
            return adrenaline_refusal(race, car)
        case actions.HeatCooldownAction(count=count):
            return _cooldown_refusal(race, car, count)
        case actions.HeatReduceStressAction(count=count):
            return _reduce_stress_refusal(race, car, count)
        case actions.HeatSuperCoolAction(count=count):
            return _super_cool_refusal(car, count)
        case actions.HeatDirectPlayAction(card=card):
            return _direct_play_refusal(car, card)
        case actions.HeatAccelerateAction():
            return _accelerate_refusal(car)
        case actions.HeatDraftAction(spaces=spaces):
            return _draft_refusal(race, car, spaces)
        case actions.HeatSalvageAction(cards=cards):
            return _salvage_refusal(car, cards)
        case _:
            assert_never(action)


def directly_playable(car: Car) -> list[str]:
    return [
        card for card in bearing(car.hand, "direct_play") if not _direct_play_refusal(car, card)
    ]


def speed_refusal(car: Car, speed: int) -> Refusal | None:
    speeds = possible_speeds(car.play_area)
    if speed not in speeds:
        return Refusal(
            "no-such-speed",
            gettext_noop("Your cards give a choice of speeds: %(speeds)s. %(speed)s is not one."),
            speeds=", ".join(map(str, speeds)),
            speed=speed,
        )
    return None


def boost_refusal(race: Race, car: Car) -> Refusal | None:
    if car.turn.boosted:
        return Refusal("already-boosted", gettext_noop("You can boost only once a turn."))
    if car.engine < allowances.boost_cost(race, car):
        return Refusal("boost-no-heat", gettext_noop("Your engine has no Heat to pay for a boost."))
    return None


def adrenaline_refusal(race: Race, car: Car) -> Refusal | None:
    if not race.event.adrenaline:
        return Refusal("no-adrenaline", gettext_noop("This race's event allows no adrenaline."))
    if not car.turn.has_adrenaline:
        return Refusal(
            "no-adrenaline", gettext_noop("Adrenaline is only for the back of the field.")
        )
    if car.turn.used_adrenaline:
        return Refusal(
            "adrenaline-used", gettext_noop("You have already taken your adrenaline this turn.")
        )
    return None


def _cooldown_refusal(race: Race, car: Car, count: int) -> Refusal | None:
    if sector(race, car.space).no_cooling:
        return Refusal(
            "no-cooling-here", gettext_noop("The weather allows no cooling in this sector.")
        )
    return _count_refusal(count, allowances.coolable(race, car), "too-much-cooling")


def _super_cool_refusal(car: Car, count: int) -> Refusal | None:
    return _count_refusal(count, allowances.super_coolable(car), "too-much-super-cooling")


def _reduce_stress_refusal(race: Race, car: Car, count: int) -> Refusal | None:
    most = allowances.reducible_stress(race, car)
    return tunnel_refusal(race, car) or _count_refusal(count, most, "too-much-stress")


def _salvage_refusal(car: Car, cards: Sequence[str]) -> Refusal | None:
    too_many = _count_refusal(len(cards), allowances.salvageable(car), "too-much-salvage")
    return too_many or pile_refusal(car.discard, cards, "not-in-discards")


def _direct_play_refusal(car: Car, card: str) -> Refusal | None:
    if refusal := pile_refusal(car.hand, [card], "not-in-hand"):
        return refusal
    if "direct_play" not in CARDS[card].symbols:
        return Refusal(
            "no-direct-play",
            gettext_noop("The card “%(card)s” can be played only in a plan."),
            card=card,
        )
    if heat_cost(card) > car.engine:
        return Refusal(
            "direct-play-no-heat", gettext_noop("Your engine has too little Heat for that card.")
        )
    return None


def _accelerate_refusal(car: Car) -> Refusal | None:
    if not allowances.acceleration(car):
        return Refusal(
            "no-acceleration",
            gettext_noop("To accelerate, you need an unused card with that symbol, and a flip."),
        )
    return None


def _draft_refusal(race: Race, car: Car, spaces: int) -> Refusal | None:
    length = allowances.draft_length(race, car)
    if not length:
        return Refusal(
            "no-draft",
            gettext_noop(
                "To draft, you need empty spaces up to the next car, and unused cards that reach."
            ),
        )
    if spaces != length:
        return Refusal(
            "draft-length",
            gettext_noop("A draft stops right behind the next car: %(length)s on, not %(spaces)s."),
            length=length,
            spaces=spaces,
        )
    return None


def _count_refusal(count: int, most: int, code: str) -> Refusal | None:
    return Refusal(code, TOO_MANY[code], most=most, count=count) if count > most else None
