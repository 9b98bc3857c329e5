"""How cards travel between a car's deck, hand, engine, play area and discard pile."""

from collections.abc import Iterable

from rules.chance import Stream
from rules.heat.cards import CARDS, HAND_SIZE, HEAT, SPEED_CARDS
from rules.heat.schemas.events import HeatFlip
from rules.heat.state import Car


def pay_heat(car: Car, count: int) -> None:
    car.engine -= count
    car.discard += [HEAT] * count


def take_from_hand(car: Car, cards: Iterable[str]) -> None:
    for card in cards:
        car.hand.remove(card)


def play(car: Car, cards: Iterable[str]) -> None:
    for card in cards:
        car.play_area.append(card)
        car.turn.revealed.append(card)
        car.turn.speed += CARDS[card].speed


def clear_play_area(car: Car) -> None:
    car.discard += car.play_area
    car.play_area = []


def flip(car: Car, chance: Stream) -> HeatFlip:
    """Turn cards until a speed card shows, and play it."""
    passed: list[str] = []
    if not any(card in SPEED_CARDS for card in car.deck + car.discard):
        return {"card": None, "value": 0, "passed": passed}
    while (card := _take_top(car, chance)) not in SPEED_CARDS:
        car.discard.append(card)
        passed.append(card)
    play(car, [card])
    return {"card": card, "value": CARDS[card].speed, "passed": passed}


def fill_hand(car: Car, chance: Stream, size: int = HAND_SIZE) -> list[str]:
    count = min(size - len(car.hand), len(car.deck) + len(car.discard))
    drawn = [_take_top(car, chance) for _ in range(count)]
    car.hand += drawn
    return drawn


def _take_top(car: Car, chance: Stream) -> str:
    if not car.deck:
        car.deck, car.discard = car.discard, []
        chance.shuffle(car.deck)
    return car.deck.pop(0)
