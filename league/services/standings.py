from collections import defaultdict

from django.db import transaction

from league.models import Placing, Season, Standing
from rules.scoring.points import PointsTable, as_number, points_for, points_table
from rules.scoring.table import Outcome, rank_drivers


@transaction.atomic
def recompute_standings(season_id: int) -> None:
    """Rebuild a stale table from every current revision. It is derived, so it is not audited.

    Whatever makes a table stale locks the season too. A result that lands meanwhile therefore
    waits, and marks the table stale again after this has cleared the mark.
    """
    season = Season.objects.select_for_update().filter(pk=season_id, standings_stale=True).first()
    if season is None:
        return
    table = points_table(season.points)
    placings = _placings_by_entry(season)
    outcomes = {
        entry.pk: [
            Outcome(placing.revision.result.round.number, placing.place, placing.bonus)
            for placing in placings[entry.pk]
        ]
        for entry in season.entries.all()
        if placings[entry.pk] or not entry.is_withdrawn
    }
    Standing.objects.filter(entry__season=season).delete()
    Standing.objects.bulk_create(
        Standing(
            entry_id=row.driver,
            rank=row.rank,
            points=row.points,
            tie_break=row.tie_break,
            scores=[_score(table, placing) for placing in placings[row.driver]],
        )
        for row in rank_drivers(table, outcomes, season.tie_breaks)
    )
    season.standings_stale = False
    season.save(update_fields=["standings_stale"])


def _placings_by_entry(season: Season) -> defaultdict[int, list[Placing]]:
    current = Placing.objects.filter(entry__season=season, revision__is_current=True)
    by_entry = defaultdict(list)
    for placing in current.select_related("revision__result__round").order_by("revision__result"):
        by_entry[placing.entry_id].append(placing)
    return by_entry


def _score(table: PointsTable, placing: Placing) -> dict[str, object]:
    result = placing.revision.result
    return {
        "round": result.round_id,
        "result": result.pk,
        "status": placing.status,
        "place": placing.place,
        "points": as_number(points_for(table, placing.place) + placing.bonus),
    }
