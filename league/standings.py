"""Reading a season's table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models.functions import Lower

from league.models import Round, Season, Standing


@dataclass(frozen=True)
class GridRow:
    """`cells` has one item for each round: the driver's scores in it."""

    standing: Standing
    shares_rank: bool
    cells: list[list[dict[str, Any]]]


def table_of(season: Season) -> list[Standing]:
    standings = Standing.objects.filter(entry__season=season).select_related("entry__driver")
    return list(standings.order_by("rank", Lower("entry__driver__name"), "entry"))


def grid_of(table: Sequence[Standing], rounds: Sequence[Round]) -> list[GridRow]:
    drivers_at = Counter(standing.rank for standing in table)
    rows = []
    for standing in table:
        by_round = defaultdict(list)
        for score in standing.scores:
            by_round[score["round"]].append(score)
        cells = [by_round[round.pk] for round in rounds]
        rows.append(GridRow(standing, drivers_at[standing.rank] > 1, cells))
    return rows
