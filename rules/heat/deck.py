"""How cards travel between a car's deck, hand, engine, play area and discard pile."""

from collections.abc import Iterable, Sequence

from rules.chance import Stream
from rules.heat.cards import CARDS, HAND_SIZE, HEAT, SPEED_CARDS
from rules.heat.schemas.events import HeatFlip
from rules.heat.schemas.garage_events import HeatSource
from rules.heat.state import Car


def pay_heat(car: Car, count: int) -> None:
    car.engine -= count
    car.discard += [HEAT] * count


def take_from_hand(car: Car, cards: Iterable[str]) -> None:
    for card in cards:
        car.hand.remove(card)


def discard_from_hand(car: Car, cards: Sequence[str]) -> None:
    take_from_hand(car, cards)
    car.discard += cards


def without(pile: Iterable[str], cards: Iterable[str]) -> list[str]:
    rest = list(pile)
    for card in cards:
        rest.remove(card)
    return rest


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
    car.turn.flips += 1
    passed: list[str] = []
    if not any(card in SPEED_CARDS for card in car.deck + car.discard):
        return {"card": None, "value": 0, "passed": passed}
    while (card := _next_card(car, chance)) not in SPEED_CARDS:
        car.discard.append(card)
        passed.append(card)
    play(car, [card])
    return {"card": card, "value": CARDS[card].speed, "passed": passed}


def fill_hand(car: Car, chance: Stream, size: int = HAND_SIZE) -> list[str]:
    drawn = take_top(car, chance, size - len(car.hand))
    car.hand += drawn
    return drawn


def take_top(car: Car, chance: Stream, count: int) -> list[str]:
    """Fewer if the deck and the discard pile run out."""
    return [_next_card(car, chance) for _ in range(min(count, len(car.deck) + len(car.discard)))]


def remove_heat(car: Car) -> HeatSource | None:
    """Take one Heat out of the game, and say where it was."""
    if car.engine:
        car.engine -= 1
        return "engine"
    piles: dict[HeatSource, list[str]] = {
        "hand": car.hand,
        "discard": car.discard,
        "deck": car.deck,
    }
    for source, pile in piles.items():
        if HEAT in pile:
            pile.remove(HEAT)
            return source
    return None


def _next_card(car: Car, chance: Stream) -> str:
    if not car.deck:
        car.deck, car.discard = car.discard, []
        chance.shuffle(car.deck)
    return car.deck.pop(0)
