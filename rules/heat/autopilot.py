"""A driver that sees only its seat's view, and values everything in spaces gained."""

from collections.abc import Sequence
from itertools import combinations

from pydantic import TypeAdapter

from rules.game import Json
from rules.heat.allowances import BOOST_COST, cooling_allowance
from rules.heat.cards import CARDS, HEAT, STRESS, flips_due, printed_speed
from rules.heat.circuits import Circuit
from rules.heat.legal import GEARS, LONGEST_SHIFT
from rules.heat.odds import flip_odds
from rules.heat.reactions import ADRENALINE_SPEED
from rules.heat.schemas.view import HeatGearChoice, HeatOwnSeat, HeatView
from rules.heat.track import Track, Traffic

CIRCUIT = TypeAdapter(Circuit)

HEAT_WORTH = 2.0
SPIN_COST = 14.0
STRESS_RELIEF = 0.8
NEXT_TURN_WEIGHT = 0.8
UNKNOWN_CARD = 3
"""The speed assumed of a Stress, or of a card still to be drawn."""
HOME_STRETCH = 25
"""Within this many spaces of the flag, Heat is worth less and less."""
HORIZON = 45
SLOW_CARD = 2
OPEN_ROAD = 14


def choose(view: HeatView, me: HeatOwnSeat) -> Json:
    if me["choices"]["decision"] == "pick":
        return {"type": "pick", "card": me["choices"]["upgrades"][0]}
    if me["choices"]["decision"] == "swap":
        return {"type": "swap"}
    driver = Driver(view, me)
    match me["choices"]["decision"]:
        case "plan":
            return driver.plan()
        case "react":
            return driver.react()
        case _:
            return driver.discard()


class Driver:
    def __init__(self, view: HeatView, me: HeatOwnSeat) -> None:
        car = view["cars"][me["seat"]]
        track = Track(CIRCUIT.validate_python(view["circuit"]), view["laps"])
        others = [other for other in view["cars"] if other["on_track"] and other is not car]
        self.me = me
        self.choices = me["choices"]
        self.space, self.gear, self.engine = car["space"], car["gear"], car["engine"]
        self.speed = car["speed"] or 0
        self.start = view["turn"]["from_space"] if view["turn"] else self.space
        self.finish = track.finish
        self.corners = track.crossings(self.start, self.space + HORIZON)
        self.traffic = Traffic(track, ((other["space"], other["spot"]) for other in others))
        self.heat_worth = HEAT_WORTH * min(1, max(0, self.finish - self.space) / HOME_STRETCH)

    def plan(self) -> Json:
        plans = [(gear, cards) for gear in self.choices["gears"] for cards in self._plays(gear)]
        gear, cards = max(plans, key=lambda plan: self._plan_value(*plan))
        return {"type": "plan", "gear": gear["gear"], "cards": list(cards)}

    def react(self) -> Json:
        if self.choices["cooldown"]:
            return {"type": "cooldown", "count": self.choices["cooldown"]}
        options: list[tuple[float, Json]] = [
            (self._reaction_value(spaces), {"type": "slipstream", "spaces": spaces})
            for spaces in self.choices["slipstream"]
        ]
        # Either of these can still be followed by a slipstream, so each has only to beat staying.
        stay = options[0][0]
        extra = ADRENALINE_SPEED
        if self.choices["adrenaline"] and self._reaction_value(extra, speed=extra) > stay:
            return {"type": "adrenaline"}
        if self.choices["boost"]:
            value = sum(
                chance * self._reaction_value(flipped, speed=flipped, cost=BOOST_COST)
                for flipped, chance in flip_odds(self.me["deck"], self.me["discard"], 1)
            )
            options.append((value, {"type": "boost"}))
        return max(options, key=lambda option: option[0])[1]

    def discard(self) -> Json:
        """Shed slow cards on an open road, but for one to brake with."""
        ahead = [corner.space for corner in self.corners if corner.space > self.space]
        slow = [card for card in self.choices["discardable"] if CARDS[card].speed <= SLOW_CARD]
        if not ahead:
            return {"type": "discard", "cards": slow}
        open_road = ahead[0] - self.space > OPEN_ROAD
        return {"type": "discard", "cards": slow[1:] if open_road else []}

    def _plays(self, gear: HeatGearChoice) -> list[tuple[str, ...]]:
        playable = self.choices["playable"]
        if gear["cluttered"]:
            return [(*playable, *[HEAT] * (gear["cards"] - len(playable)))]
        return list(dict.fromkeys(combinations(playable, gear["cards"])))

    def _plan_value(self, gear: HeatGearChoice, cards: Sequence[str]) -> float:
        if gear["cluttered"]:
            return -SPIN_COST - gear["cost"] * self.heat_worth
        kept = list(self.me["hand"])
        for card in cards:
            kept.remove(card)
        cooled = min(kept.count(HEAT), cooling_allowance(gear["gear"], adrenaline=False))
        engine = self.engine - gear["cost"] + cooled
        speeds = _likely_speeds(kept, drawn=len(cards) + cooled)
        printed = printed_speed(cards)
        value = cards.count(STRESS) * STRESS_RELIEF + (engine - self.engine) * self.heat_worth
        for flipped, chance in flip_odds(self.me["deck"], self.me["discard"], flips_due(cards)):
            speed = printed + flipped
            value += chance * self._value(self.space + speed, speed, engine, gear["gear"], speeds)
        return value

    def _reaction_value(self, spaces: int, speed: int = 0, cost: int = 0) -> float:
        space = self.traffic.landing(self.space + spaces)
        speeds = _likely_speeds(self.me["hand"], drawn=self.gear)
        value = self._value(space, self.speed + speed, self.engine - cost, self.gear, speeds)
        return value - cost * self.heat_worth

    def _value(self, space: int, speed: int, engine: int, gear: int, speeds: list[int]) -> float:
        """What it is worth to end this turn on a space, the next turn included."""
        gain, left = self._leg(self.start, space, speed, engine)
        if left < 0:
            return gain
        if space >= self.finish:
            return gain + HORIZON
        return gain + NEXT_TURN_WEIGHT * self._outlook(space, left, gear, speeds)

    def _outlook(self, space: int, engine: int, gear: int, speeds: list[int]) -> float:
        """The best that the next turn offers, judged by each gear's slowest and fastest play."""
        room = next((c.space - space - 1 for c in self.corners if c.space > space), HORIZON)
        best = -SPIN_COST
        for next_gear in GEARS:
            shift = abs(next_gear - gear)
            cost = int(shift == LONGEST_SHIFT)
            if shift > LONGEST_SHIFT or cost > engine or next_gear > len(speeds):
                continue
            slowest, fastest = sum(speeds[:next_gear]), sum(speeds[-next_gear:])
            for speed in {slowest, fastest, min(max(room, slowest), fastest)}:
                gain, _ = self._leg(space, space + speed, speed, engine - cost)
                best = max(best, gain - cost * self.heat_worth)
        return best

    def _leg(self, start: int, end: int, speed: int, engine: int) -> tuple[float, int]:
        """The worth of one turn's drive, and the Heat left: below 0 after a spin."""
        left = engine
        for corner in self.corners:
            if corner.space > end:
                break
            if corner.space > start:
                left -= corner.heat_due(speed)
                if left < 0:
                    return corner.space - start - engine * self.heat_worth - SPIN_COST, left
        return end - start - (engine - left) * self.heat_worth, left


def _likely_speeds(kept: Sequence[str], drawn: int) -> list[int]:
    """The playable cards of the next hand, slowest first. One draw is written off as Heat."""
    known = [
        CARDS[card].speed + CARDS[card].symbols.get("plus", 0) * UNKNOWN_CARD
        for card in kept
        if CARDS[card].playable
    ]
    return sorted(known + [UNKNOWN_CARD] * (drawn - 1))
