"""Finding races by date, in a list that is ordered by id.

Dates rise only roughly with ids, since a race may finish long after it opens. So an index by date
cannot give the newest few without sorting every match, and a scan by id passes every later race.
The index `races_by_block_and_date` tells, in one look at each block of ids, where to scan.
"""

from datetime import datetime

from django.db import connection
from django.db.models import Case, QuerySet, When

from races.models import Race
from races.models.races import BLOCK, DATE

EVERY_ID = range(2**63)

_OUTERMOST_BLOCKS_WITH_A_MATCH = f"""
    WITH RECURSIVE blocks(number) AS (
        SELECT max(id) / {BLOCK} FROM races_race WHERE id <= %s
        UNION ALL SELECT number - 1 FROM blocks WHERE number > %s
    )
    SELECT min(number), max(number) FROM blocks WHERE (
        SELECT id FROM races_race
        WHERE id / {BLOCK} = number AND coalesce(finished_at, created_at) BETWEEN %s AND %s
        ORDER BY coalesce(finished_at, created_at) LIMIT 1
    ) IS NOT NULL
"""


def dated(
    races: QuerySet[Race], since: datetime, until: datetime, among: range = EVERY_ID
) -> QuerySet[Race]:
    """Those that finished in that time, or are unfinished and were opened in it.

    A later page must give the ids that are left as `among`. Of two bounds on the id, SQLite starts
    its scan from the first, which would be this one rather than the page's own.
    """
    first, last = among.start, among.stop - 1
    with connection.cursor() as cursor:
        edges = [connection.ops.adapt_datetimefield_value(edge) for edge in (since, until)]
        cursor.execute(_OUTERMOST_BLOCKS_WITH_A_MATCH, [last, first // BLOCK, *edges])
        lowest, highest = cursor.fetchone()
    if lowest is None:
        return races.none()
    ids = max(first, lowest * BLOCK), min(last, (highest + 1) * BLOCK - 1)
    # Shown the dates, PostgreSQL would take them to be independent of the ids, expect few of these
    # races to match, and so fetch and sort them all.
    is_in_time = Case(When(date__range=(since, until), then=True), default=False)
    return races.alias(date=DATE).filter(is_in_time, pk__range=ids)
