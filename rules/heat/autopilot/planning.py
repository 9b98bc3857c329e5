"""Steps 1 to 3: rank every gear and play roughly, then look closely at the best few."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import combinations
from typing import NamedTuple

from rules.game import Json
from rules.heat.allowances import cooling_allowance
from rules.heat.autopilot.driver import Driver
from rules.heat.autopilot.moves import Move, without
from rules.heat.cards import CARDS, HEAT, STRESS, Symbol, bearing, possible_speeds
from rules.heat.reactions import has_adrenaline
from rules.heat.schemas.view import HeatGearChoice

SHORTLIST = 8
BOOST_MARGIN = 0.1
"""A boost that looks this much worse at a glance gets no closer look."""
TOW_WORTH = 0.02
"""For each space of `slipstream` or `draft`, since there may be a car to use it on."""

Judge = Callable[[Move], float]


class Play(NamedTuple):
    gear: HeatGearChoice
    cards: tuple[str, ...]


def plan(driver: Driver) -> Json:
    glance, look = Planner(driver, driver.rough_worth), Planner(driver, driver.worth)
    gear, cards = max(nlargest(SHORTLIST, _plays(driver), key=glance.worth), key=look.worth)
    return {"type": "plan", "gear": gear["gear"], "cards": list(cards)}


def choose_speed(driver: Driver) -> Json:
    planner = Planner(driver, driver.worth)
    symbols, _ = _figures(tuple(driver.car["revealed"]))
    start = driver.now._replace(space=driver.start, speed=0)
    speed = max(
        driver.choices["speeds"],
        key=lambda speed: planner.arrive(start.faster(speed, symbols["heat"]), symbols),
    )
    return {"type": "move", "speed": speed}


class Planner:
    """Follows a play through its flips and the best reactions to each, on an empty road."""

    def __init__(self, driver: Driver, judge: Judge) -> None:
        self.driver, self.judge = driver, judge
        last = has_adrenaline(driver.car["place"], len(driver.view["cars"]))
        self.adrenaline = last and driver.road.event.adrenaline
        self.spent_heat = driver.me["discard"].count(HEAT)
        self.plays_directly = bool(bearing(driver.now.kept, "direct_play"))

    def worth(self, play: Play) -> float:
        (gear, cards), now = play, self.driver.now
        engine, kept = now.engine - gear["cost"], without(now.kept, cards)
        if gear["cluttered"]:
            return self.judge(Move(now.space, 0, 1, engine, kept))
        symbols, speeds = _figures(cards)
        if symbols["heat"] > engine + self._sure_cooling(gear["gear"], kept, symbols):
            # Like a Stress, a card that is not paid for is worth one flip.
            unpaid = bearing(cards, "heat")
            symbols, speeds = _figures((*without(cards, unpaid), *[STRESS] * len(unpaid)))
        move = Move(now.space, 0, gear["gear"], engine - symbols["heat"], kept, symbols["limit"])
        move = move.calmed(symbols["reduce_stress"])
        return (symbols["slipstream"] + symbols["draft"]) * TOW_WORTH + sum(
            chance * max(self.arrive(move.faster(speed + flipped), symbols) for speed in speeds)
            for flipped, chance in self.driver.odds(symbols["plus"])
        )

    def arrive(self, move: Move, symbols: Counter[Symbol]) -> float:
        """The worth of a revealed move, once it is cooled and made the most of."""
        weather = self.driver.road.sector(move.space).cooling
        move = self.driver.cooled(move, self._cooling(move.gear, symbols) + weather)
        if symbols["super_cool"]:
            move = move._replace(engine=move.engine + min(symbols["super_cool"], self.spent_heat))
        if move.engine < 0:
            return self.judge(move._replace(space=self.driver.start, engine=0))
        options = [move, move.faster(1)] if self.adrenaline else [move]
        if self.plays_directly:
            options += self.driver.direct_plays(move)
        return max(self._boosted_or_not(option) for option in options)

    def _boosted_or_not(self, move: Move) -> float:
        rough = self.driver.rough_worth
        if not (boosts := self.driver.boosts(move)):
            return self.judge(move)
        plain, boosted = rough(move), sum(chance * rough(after) for after, chance in boosts)
        if self.judge == rough:
            return max(plain, boosted)
        if boosted < plain - BOOST_MARGIN:
            return self.judge(move)
        return max(self.judge(move), sum(chance * self.judge(after) for after, chance in boosts))

    def _cooling(self, gear: int, symbols: Counter[Symbol]) -> int:
        return cooling_allowance(gear, adrenaline=self.adrenaline) + symbols["cooldown"]

    def _sure_cooling(self, gear: int, kept: Sequence[str], symbols: Counter[Symbol]) -> int:
        from_hand = min(self._cooling(gear, symbols), kept.count(HEAT))
        return from_hand + min(symbols["super_cool"], self.spent_heat)


def _plays(driver: Driver) -> Iterator[Play]:
    playable = driver.choices["playable"]
    for gear in driver.choices["gears"]:
        if gear["cluttered"]:
            yield Play(gear, (*playable, *[HEAT] * (gear["cards"] - len(playable))))
        else:
            for cards in dict.fromkeys(combinations(playable, gear["cards"])):
                yield Play(gear, cards)


@lru_cache(maxsize=4096)
def _figures(cards: tuple[str, ...]) -> tuple[Counter[Symbol], list[int]]:
    """These cards' symbols added up, and the speeds that they can be given."""
    symbols: Counter[Symbol] = Counter()
    for card in cards:
        symbols.update(CARDS[card].symbols)
    return symbols, possible_speeds(cards)
