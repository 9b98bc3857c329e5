"""Ranking a championship: by points, then by countback, and level after that."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from rules.scoring.points import PointsTable, points_for

Who = TypeVar("Who", bound=Hashable)
Countback = tuple[float, ...]

COUNTBACK = "countback"


@dataclass(frozen=True)
class Row(Generic[Who]):
    """`tie_break` names what set the driver apart from another on the same points, if anything."""

    driver: Who
    rank: int
    points: Decimal
    tie_break: str


def rank_drivers(table: PointsTable, places: Mapping[Who, Sequence[int | None]]) -> list[Row[Who]]:
    """Rank drivers by their place in each race, None where they did not finish.

    Drivers who are level share a rank (1, 2, 2, 4) and stay in the order given.
    """
    merit = {
        driver: (-sum((points_for(table, place) for place in own), Decimal(0)), _countback(own))
        for driver, own in places.items()
    }
    records_on: dict[Decimal, set[Countback]] = defaultdict(set)
    for points, record in merit.values():
        records_on[points].add(record)

    rows: list[Row[Who]] = []
    for position, driver in enumerate(sorted(merit, key=merit.__getitem__), start=1):
        points = merit[driver][0]
        is_level = rows and merit[rows[-1].driver] == merit[driver]
        tie_break = COUNTBACK if len(records_on[points]) > 1 else ""
        rows.append(Row(driver, rows[-1].rank if is_level else position, -points, tie_break))
    return rows


def _countback(places: Sequence[int | None]) -> Countback:
    """Sorts most wins first, then most seconds, and so on. Any further finish beats none."""
    return (*sorted(place for place in places if place), math.inf)
