from django.db import transaction

from league.models import Season, Standing, TeamStanding
from league.scoring import Scoresheet
from rules.scoring.points import as_number, rounded
from rules.scoring.table import Row


@transaction.atomic
def recompute_standings(season_id: int) -> None:
    """Rebuild a stale table from all that counts. It is derived, so it is not audited.

    Whatever makes a table stale locks the season too. A result that lands meanwhile therefore
    waits, and marks the table stale again after this has cleared the mark.
    """
    season = Season.objects.select_for_update().filter(pk=season_id, standings_stale=True).first()
    if season is None:
        return
    sheet = Scoresheet(season)
    earlier = sheet.drivers(sheet.rounds_held[-2]) if len(sheet.rounds_held) > 1 else []
    ranks_before = {row.driver: row.rank for row in earlier if row.scores}
    Standing.objects.filter(entry__season=season).delete()
    Standing.objects.bulk_create(
        _standing(sheet, row, ranks_before.get(row.driver)) for row in sheet.drivers()
    )
    TeamStanding.objects.filter(team__season=season).delete()
    TeamStanding.objects.bulk_create(
        TeamStanding(
            team_id=row.driver, rank=row.rank, points=row.tally.net, tie_break=row.tie_break
        )
        for row in sheet.teams()
    )
    season.standings_stale = False
    season.save(update_fields=["standings_stale"])


def _standing(sheet: Scoresheet, row: Row[int], rank_before: int | None) -> Standing:
    tally = row.tally
    return Standing(
        entry_id=row.driver,
        rank=row.rank,
        points=rounded(tally.net),
        gross=tally.gross,
        penalty=tally.penalty,
        attended=tally.attended,
        is_qualified=tally.is_qualified,
        movement=None if rank_before is None else rank_before - row.rank,
        tie_break=row.tie_break,
        dropped_absences=[sheet.rounds[number].pk for number in tally.dropped_absences],
        scores=[
            {
                "round": line.round_id,
                "result": line.result_id,
                "driven_by": line.driven_by_id,
                "status": line.status,
                "place": line.place,
                "bonus": as_number(line.bonus),
                "points": as_number(row.scores[index].points),
                "is_dropped": index in tally.dropped,
            }
            for index, line in enumerate(sheet.lines[row.driver])
        ],
    )
