"""Points tables: what each place is worth, held exactly."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from functools import lru_cache

from rules.refusal import Refusal, gettext_noop

PointsTable = tuple[Decimal, ...]

MOST_PLACES = 100
MOST_POINTS = 9999
SMALLEST_STEP = Decimal("0.01")
ZERO = Decimal(0)

PRESETS = {
    "classic": (9, 6, 4, 3, 2, 1),
    "top_eight": (10, 8, 6, 5, 4, 3, 2, 1),
    "top_ten": (25, 18, 15, 12, 10, 8, 6, 4, 2, 1),
    "linear": (6, 5, 4, 3, 2, 1),
    "podium": (3, 2, 1),
    "wins": (1,),
}


def points_table(values: Sequence[Decimal | float | str]) -> PointsTable:
    """Read the points for first place, second and so on."""
    if not 1 <= len(values) <= MOST_PLACES:
        message = gettext_noop("Give the points for 1 to %(most)d places.")
        raise Refusal("invalid_points", message, most=MOST_PLACES)
    return tuple(_points(str(value)) for value in values)


def points_for(table: PointsTable, place: int | None) -> Decimal:
    """No place, or one beyond the table, scores nothing."""
    return table[place - 1] if place and place <= len(table) else ZERO


def rounded(points: Decimal) -> Decimal:
    return points.quantize(SMALLEST_STEP, ROUND_HALF_UP)


@lru_cache(maxsize=1024)
def as_number(points: Decimal) -> int | float:
    """Points for JSON. With two decimals at most, they read back exactly."""
    return int(points) if points == int(points) else float(points)


def _points(text: str) -> Decimal:
    try:
        points = Decimal(text)
        if 0 <= points <= MOST_POINTS and points == points.quantize(SMALLEST_STEP):
            return points
    except InvalidOperation:
        pass
    message = gettext_noop("“%(text)s” is not a number from 0 to %(most)d with up to two decimals.")
    raise Refusal("invalid_points", message, text=text[:20], most=MOST_POINTS)
