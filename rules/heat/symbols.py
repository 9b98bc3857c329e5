"""The symbols of upgrades and sponsors that a driver may use or leave."""

from collections.abc import Sequence
from itertools import combinations

from rules.heat import allowances, costs, deck
from rules.heat.cards import CARDS, HEAT, STRESS, total
from rules.heat.movement import move
from rules.heat.state import Car, Race


def reduce_stress(race: Race, car: Car, count: int) -> None:
    deck.discard_from_hand(car, [STRESS] * count)
    car.turn.stress_reduced += count
    race.record(car, {"type": "reduce_stress", "count": count})


def super_cool(race: Race, car: Car, count: int) -> None:
    car.discard = deck.without(car.discard, [HEAT] * count)
    car.engine += count
    car.turn.super_cooled += count
    race.record(car, {"type": "super_cool", "count": count, "engine": car.engine})


def play_directly(race: Race, car: Car, card: str) -> None:
    deck.take_from_hand(car, [card])
    deck.play(car, [card])
    race.record(car, {"type": "direct_play", "card": card, "speed": car.turn.speed})
    move(race, car, CARDS[card].speed, "direct_play")
    costs.pay(race, car, card)
    costs.scrap(race, car, total([card], "scrap"))


def accelerate(race: Race, car: Car) -> None:
    turn = car.turn
    turn.accelerated += 1
    turn.speed += turn.flips
    race.record(car, {"type": "accelerate", "flips": turn.flips, "speed": turn.speed})
    move(race, car, turn.flips, "accelerate")


def draft(race: Race, car: Car, spaces: int) -> None:
    """Use up the weakest cards that reach, so that the others can serve again."""
    cards = allowances.draft_cards(car)
    sets = (some for size in range(len(cards)) for some in combinations(cards, size + 1))
    enough = (some for some in sets if total(some, "draft") >= spaces)
    car.turn.drafted_with += min(enough, key=lambda some: total(some, "draft"))
    move(race, car, spaces, "draft")


def salvage(race: Race, car: Car, cards: Sequence[str]) -> None:
    car.discard = deck.without(car.discard, cards)
    car.deck += cards
    race.chance.shuffle(car.deck)
    car.turn.salvaged += len(cards)
    race.record(car, {"type": "salvage", "count": len(cards)})
    race.record(car, {"type": "own_cards", "cause": "salvage", "cards": list(cards)}, secret=True)


def refresh(race: Race, car: Car, cards: Sequence[str]) -> None:
    car.play_area = deck.without(car.play_area, cards)
    car.deck[:0] = reversed(cards)
    race.record(car, {"type": "refresh", "count": len(cards)})
    race.record(car, {"type": "own_cards", "cause": "refresh", "cards": list(cards)}, secret=True)
