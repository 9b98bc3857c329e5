"""The symbols that a driver cannot decline: Heat costs, and the scrap that follows them."""

from collections.abc import Iterable, Sequence

from rules.heat import allowances, deck
from rules.heat.cards import CARDS, possible_speeds, total
from rules.heat.movement import move
from rules.heat.state import Car, Race


def heat_cost(card: str) -> int:
    return CARDS[card].symbols.get("heat", 0)


def payable(cards: Iterable[str], engine: int) -> list[str]:
    """As many cards as the engine can pay for, and of those choices the dearest."""
    owed = sorted(filter(heat_cost, cards), key=heat_cost, reverse=True)
    count = len(owed)
    while total(owed[len(owed) - count :], "heat") > engine:
        count -= 1
    paid: list[str] = []
    for card in owed:
        cheapest_rest = owed[len(owed) - (count - len(paid) - 1) :]
        if len(paid) < count and total([*paid, card, *cheapest_rest], "heat") <= engine:
            paid.append(card)
    return paid


def speed_without(cards: Sequence[str], lost: Sequence[str], speed: int) -> int:
    """What is left of a chosen speed. A lost card counts for as little as it can have done."""
    kept = possible_speeds(deck.without(cards, lost))
    return next(speed - share for share in possible_speeds(lost) if speed - share in kept)


def pay(race: Race, car: Car, card: str) -> None:
    if cost := heat_cost(card):
        deck.pay_heat(car, cost)
        race.record(car, {"type": "cost", "card": card, "heat_paid": cost, "engine": car.engine})


def settle(race: Race, car: Car) -> None:
    """Pay what can be paid. Wait for the driver only while cooling might pay for more."""
    turn = car.turn
    for card in payable(turn.unpaid, car.engine):
        turn.unpaid.remove(card)
        pay(race, car, card)
    if turn.unpaid and (allowances.coolable(race, car) or allowances.super_coolable(car)):
        turn.decision = "pay"
    else:
        close(race, car)


def close(race: Race, car: Car) -> None:
    """End the chance to pay, and go on to the reactions."""
    if car.turn.unpaid:
        _forfeit(race, car)
    scrap(race, car, total(car.play_area, "scrap"))
    car.turn.decision = "react"


def scrap(race: Race, car: Car, count: int) -> None:
    if count and (cards := deck.take_top(car, race.chance, count)):
        car.discard += cards
        race.record(car, {"type": "scrap", "count": len(cards)})
        race.record(car, {"type": "own_cards", "cause": "scrap", "cards": cards}, secret=True)


def give_up_unpaid(car: Car) -> list[str]:
    """Take the unpaid cards out of play, with their speed and the cooling done with them."""
    turn = car.turn
    lost, turn.unpaid = turn.unpaid, []
    turn.speed = speed_without(car.play_area, lost, turn.speed)
    turn.cooled = max(0, turn.cooled - total(lost, "cooldown"))
    turn.revealed = deck.without(turn.revealed, lost)
    car.play_area = deck.without(car.play_area, lost)
    car.discard += lost
    car.space, car.spot = turn.start, turn.start_spot
    return lost


def _forfeit(race: Race, car: Car) -> None:
    lost = give_up_unpaid(car)
    flips = [deck.flip(car, race.chance) for _ in lost]
    race.record(car, {"type": "forfeit", "cards": lost, "flips": flips, "speed": car.turn.speed})
    move(race, car, car.turn.speed, "forfeit")
