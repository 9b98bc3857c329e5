"""Finding races by date, in a list that is ordered by id.

Dates rise only roughly with ids, since a race may finish long after it opens. So an index by date
cannot give the newest few without sorting every match, and a scan by id passes every later race.
The index `races_by_block_and_date` tells, in one look at each block of ids, where to scan.
"""

from datetime import datetime

from django.db import connection
from django.db.models import QuerySet

from races.models import Race
from races.models.races import BLOCK, DATE

_BLOCKS_WITH_A_MATCH = f"""
    WITH RECURSIVE blocks(number) AS (
        SELECT max(id) / {BLOCK} FROM races_race
        UNION ALL SELECT number - 1 FROM blocks WHERE number > 0
    )
    SELECT number FROM blocks WHERE (
        SELECT id FROM races_race
        WHERE id / {BLOCK} = number AND coalesce(finished_at, created_at) BETWEEN %s AND %s
        ORDER BY coalesce(finished_at, created_at) LIMIT 1
    ) IS NOT NULL
"""


def dated(races: QuerySet[Race], since: datetime, until: datetime) -> QuerySet[Race]:
    """Those that finished in that time, or are unfinished and were opened in it."""
    with connection.cursor() as cursor:
        edges = [connection.ops.adapt_datetimefield_value(edge) for edge in (since, until)]
        cursor.execute(_BLOCKS_WITH_A_MATCH, edges)
        blocks = [number for (number,) in cursor.fetchall()]
    if not blocks:
        return races.none()
    ids = (min(blocks) * BLOCK, (max(blocks) + 1) * BLOCK - 1)
    return races.alias(date=DATE).filter(pk__range=ids, date__range=(since, until))
