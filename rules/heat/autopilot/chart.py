"""What every position on a road is worth, worked out backwards from the flag.

A worth is minus the rounds still to drive. The chart knows a position by its space, gear, Heat in
the engine and Heat in the hand, and supposes a fresh hand from the basic deck in every round.
"""

from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from rules.heat.allowances import COOLING_BY_GEAR
from rules.heat.autopilot import hands
from rules.heat.autopilot.hands import GEARS, MOST_FLIPS, MOST_HELD, SPEEDS, Hands, Values
from rules.heat.autopilot.road import Road
from rules.heat.cards import HEAT, SPEED_CARDS, STRESS
from rules.heat.legal import LONGEST_SHIFT
from rules.heat.weather import Sector

SPIN_COST = 2.0
"""In rounds, beyond the ground, gear and Heat that a spin loses."""
ELIMINATION_COST = 8.0
STANDING_COST = 0.1
PAST_THE_FLAG = 0.04
"""For each space: within a round, the furthest car is first."""
MOST_HEAT = 10
BACK_OF_GRID = -4
BASIC_DECK = sorted((*SPEED_CARDS * 3, "0", "5", STRESS, STRESS, STRESS))
OTHER_CARDS = 11
"""How many cards that are not Heat lie in the deck and discard pile."""
NEVER = -1000.0

SPEED = np.arange(SPEEDS)
FLIP = np.mean([np.eye(SPEEDS)[np.minimum(SPEED + n, SPEEDS - 1)].T for n in (1, 2, 3, 4)], axis=0)
"""Multiplied by this, worths by speed become worths by the speed before a flip."""
PLAYS = np.hstack([np.linalg.matrix_power(FLIP, n) for n in range(MOST_FLIPS + 1)], dtype="f")
"""And by this, worths by play."""
GEAR = np.arange(GEARS)
HELD = np.arange(MOST_HELD + 1)


class Chart:
    def __init__(self, road: Road, heat: int) -> None:
        self.road = road
        self.heat = heat = min(heat, MOST_HEAT)
        self.spin_cost = ELIMINATION_COST if road.event.spin_eliminates else SPIN_COST
        self._engine = np.arange(heat + 1)
        self._shifts = {wet: self._shift_table(flooded=wet) for wet in (False, True)}
        self._driving: dict[int, Values] = {}
        """By space, then gear, engine, Heat held and the speed revealed."""
        spaces = np.arange(BACK_OF_GRID, road.finish + SPEEDS)
        self._resting = np.zeros((len(spaces), GEARS, heat + 1, len(HELD)), np.float32)
        """By space, gear, engine and Heat held, when a turn has ended but for the draw."""
        self._resting += ((spaces - road.finish) * PAST_THE_FLAG)[:, None, None, None]
        sectors = [road.sector(space) for space in spaces.tolist()]
        self._cooling = np.array([_cooling(sector) for sector in sectors])
        self._free_boost = np.array([sector.free_boost for sector in sectors])
        self._fill()

    def rough_worth(self, space: int, gear: int, engine: int, held: int) -> float:
        """The worth of ending a turn like this, whatever the other cards in the hand."""
        if space >= self.road.finish:
            return (space - self.road.finish) * PAST_THE_FLAG
        row = max(0, space - BACK_OF_GRID)
        return self._resting.item(row, gear - 1, min(engine, self.heat), min(held, MOST_HELD))

    def worth(self, space: int, gear: int, engine: int, next_hands: Hands) -> float:
        """The same, given what the next hand may be."""
        if space >= self.road.finish:
            return self.rough_worth(space, gear, engine, 0)
        left, barred = self._shifts[self.road.is_flooded(space)]
        shift = gear - 1, slice(None), min(engine, self.heat)
        driving = self._driving[max(space, BACK_OF_GRID)][GEAR, left[shift]]
        by_play = (driving @ PLAYS + barred[shift][:, None, None]).swapaxes(0, 1)
        best = (by_play[next_hands.heat] + next_hands.plays).max(axis=(1, 2))
        return float(best.sum()) / len(best) - 1

    def _fill(self) -> None:
        typical = _typical_plays(self.road.event.hand_size)
        drawing = self._drawing_odds()
        for space in range(self.road.finish - 1, BACK_OF_GRID - 1, -1):
            row = space - BACK_OF_GRID
            # A car may stay where it is, so this space needs a first guess at its own worth.
            self._resting[row] = np.minimum(self._resting[row + 1], -1) - STANDING_COST
            driving = self._driving[space] = self._drive(space)
            best = ((driving @ PLAYS)[:, :, :, None] + typical).max(axis=-1)
            left, barred = self._shifts[self.road.is_flooded(space)]
            shifted = best[GEAR[:, None], left] + barred[..., None, None]
            planning = shifted.max(axis=1).mean(axis=-1) - 1
            self._resting[row] = (drawing @ planning[..., None])[..., 0]

    def _drive(self, space: int) -> Values:
        rows = space - BACK_OF_GRID + SPEED
        gear, engine, held = GEAR[:, None, None, None], self._engine[:, None, None], HELD[:, None]
        cooled = np.minimum(held, self._cooling[rows].T[:, None, None])
        corners = self.road.corners_between(space, space + SPEEDS)
        due = np.zeros(SPEEDS, np.intp)
        for corner in corners:
            over = (corner.limit < SPEED) & (corner.space <= space + SPEED)
            due += over * (SPEED - corner.limit + corner.overheat)
        left = engine + cooled - due
        worth = self._resting[rows, gear, np.clip(left, 0, self.heat), held - cooled]
        if corners:
            spun = self._resting[corners[0].space - 1 - BACK_OF_GRID, 0, 0, held - cooled]
            worth = np.where(left < 0, spun - self.spin_cost, worth)
        boosted = worth @ PLAYS[:, SPEEDS : 2 * SPEEDS]
        paid = np.concatenate([worth[:, :1], boosted[:, :-1]], axis=1)
        best: Values = np.maximum(worth, np.where(self._free_boost[rows], boosted, paid))
        return best

    def _shift_table(self, *, flooded: bool) -> tuple[NDArray[np.intp], Values]:
        """By old gear, new gear and engine: the Heat left, and `NEVER` if it cannot be done."""
        change = (GEAR - GEAR[:, None])[:, :, None]
        left = self._engine - (abs(change) == LONGEST_SHIFT) - (change < 0) * flooded
        barred = (abs(change) > LONGEST_SHIFT) | (left < 0)
        return np.maximum(left, 0), barred * np.float32(NEVER)

    def _drawing_odds(self) -> Values:
        """By gear, engine and Heat held: the odds of each amount held after the draw."""
        odds = np.zeros((GEARS, self.heat + 1, len(HELD), len(HELD)), np.float32)
        for gear, engine, held in np.ndindex(odds.shape[:3]):
            loose, draws = max(0, self.heat - engine - held), gear + 2
            for drawn in range(min(loose, draws) + 1):
                ways = comb(loose, drawn) * comb(OTHER_CARDS, draws - drawn)
                chance = ways / comb(loose + OTHER_CARDS, draws)
                odds[gear, engine, held, min(held + drawn, MOST_HELD)] += chance
        return odds


@lru_cache(maxsize=8)
def chart_for(road: Road, heat: int) -> Chart:
    """The chart for a car that owns this many Heat cards."""
    return Chart(road, heat)


def _cooling(sector: Sector) -> list[int]:
    if sector.no_cooling:
        return [0] * GEARS
    return [COOLING_BY_GEAR.get(gear + 1, 0) + sector.cooling for gear in range(GEARS)]


@cache
def _typical_plays(size: int) -> Values:
    """By gear, engine (one row for all), Heat held, hand and play."""
    by_held = [hands.sample([HEAT] * held, BASIC_DECK, [], size).plays for held in HELD.tolist()]
    return np.ascontiguousarray(np.array(by_held).transpose(2, 0, 1, 3)[:, None])
