"""Ranking a championship: by points, then by each tie-break in turn, and level after that."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from rules.scoring.points import PointsTable, points_for

Who = TypeVar("Who", bound=Hashable)
Merit = tuple[float, ...]
"""The lower, the better."""

COUNTBACK = "countback"
LAST_RACE = "last_race"


@dataclass(frozen=True)
class Outcome:
    round: int
    place: int | None
    """None for a driver who did not finish."""
    bonus: Decimal = Decimal(0)


@dataclass(frozen=True)
class Row(Generic[Who]):
    """`tie_break` names what set the driver apart from another on the same points, if anything."""

    driver: Who
    rank: int
    points: Decimal
    tie_break: str


def _countback(outcomes: Sequence[Outcome], last_round: int) -> Merit:
    """Most wins first, then most seconds, and so on. Any further finish beats none."""
    return (*sorted(outcome.place for outcome in outcomes if outcome.place), math.inf)


def _last_race(outcomes: Sequence[Outcome], last_round: int) -> Merit:
    return _countback([each for each in outcomes if each.round == last_round], last_round)


TIE_BREAKS: dict[str, Callable[[Sequence[Outcome], int], Merit]] = {
    COUNTBACK: _countback,
    LAST_RACE: _last_race,
}


def rank_drivers(
    table: PointsTable,
    outcomes: Mapping[Who, Sequence[Outcome]],
    tie_breaks: Sequence[str] = (COUNTBACK,),
) -> list[Row[Who]]:
    """Drivers who are level share a rank (1, 2, 2, 4) and stay in the order given."""
    last_round = max((each.round for own in outcomes.values() for each in own), default=0)
    points = {
        driver: sum((points_for(table, each.place) + each.bonus for each in own), Decimal(0))
        for driver, own in outcomes.items()
    }
    merits = {
        driver: tuple(TIE_BREAKS[name](own, last_round) for name in tie_breaks)
        for driver, own in outcomes.items()
    }
    level_on: dict[Decimal, list[Who]] = defaultdict(list)
    for driver in sorted(outcomes, key=lambda driver: (-points[driver], merits[driver])):
        level_on[points[driver]].append(driver)

    rows: list[Row[Who]] = []
    for total, drivers in level_on.items():
        ranked, ahead = [merits[driver] for driver in drivers], len(rows)
        for driver in drivers:
            rank = ahead + ranked.index(merits[driver]) + 1
            rows.append(Row(driver, rank, total, _decider(merits[driver], ranked, tie_breaks)))
    return rows


def _decider(
    own: Sequence[Merit], level: Sequence[Sequence[Merit]], tie_breaks: Sequence[str]
) -> str:
    """The last tie-break that parted a driver from someone who had been level until then."""
    decider = ""
    for index, name in enumerate(tie_breaks):
        still_level = [other for other in level if other[index] == own[index]]
        if len(still_level) < len(level):
            decider = name
        level = still_level
    return decider
