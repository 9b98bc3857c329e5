"""Dividing drivers among tables. The same drivers and seed always give the same draw.

Drivers are whole numbers. Tables differ in size by one at most, and the larger come first.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from rules.chance import Stream

Tables = list[list[int]]

SWAPS_TO_WEIGH = 100_000
"""Sets how often the search starts afresh, so that a large field takes no longer than a small."""
MOST_STARTS = 200
REPEAT = 1000
"""What a repeat meeting costs. Each earlier meeting adds 1, which only settles ties."""


def in_order(drivers: Sequence[int], tables: int) -> Tables:
    """Fill table after table. Given the standings, this seats the leaders together."""
    size, larger = divmod(len(drivers), tables)
    queue = iter(drivers)
    return [list(islice(queue, size + (table < larger))) for table in range(tables)]


def at_random(drivers: Sequence[int], tables: int, seed: str) -> Tables:
    return _dealt(drivers, tables, Stream(seed))


def with_fewest_repeats(
    drivers: Sequence[int], tables: int, seed: str, earlier: Iterable[Iterable[int]]
) -> Tables:
    """The best of many random draws, each improved by swaps. It need not be the best possible."""
    met = meetings(earlier)
    costs = {driver: Counter[int]() for driver in drivers}
    for (one, other), times in met.items():
        if one in costs and other in costs:
            costs[one][other] = costs[other][one] = REPEAT + times
    stream = Stream(seed)
    starts = min(MOST_STARTS, 1 + SWAPS_TO_WEIGH // (1 + len(drivers) ** 2))
    draws = (_improved(_dealt(drivers, tables, stream), costs) for _start in range(starts))
    return min(draws, key=lambda draw: sum(costs[one][other] for one, other in meetings(draw)))


def meetings(tables: Iterable[Iterable[int]]) -> Counter[tuple[int, int]]:
    """How often each pair has shared a table."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def repeat_meetings(tables: Iterable[Iterable[int]]) -> int:
    """Every meeting of a pair after its first."""
    return sum(times - 1 for times in meetings(tables).values())


def _dealt(drivers: Sequence[int], tables: int, stream: Stream) -> Tables:
    shuffled = list(drivers)
    stream.shuffle(shuffled)
    return in_order(shuffled, tables)


def _improved(draw: Tables, costs: dict[int, Counter[int]]) -> Tables:
    """Swap two drivers for as long as some swap lowers the cost."""
    table_of = {driver: number for number, table in enumerate(draw) for driver in table}
    cost_at = {driver: [0] * len(draw) for driver in table_of}
    for driver, table in table_of.items():
        for rival, cost in costs[driver].items():
            cost_at[rival][table] += cost

    def move(driver: int, table: int) -> None:
        for rival, cost in costs[driver].items():
            cost_at[rival][table_of[driver]] -= cost
            cost_at[rival][table] += cost
        table_of[driver] = table

    is_improving = True
    while is_improving:
        is_improving = False
        for one, other in combinations(table_of, 2):
            here, there = table_of[one], table_of[other]
            before = cost_at[one][here] + cost_at[other][there]
            after = cost_at[one][there] + cost_at[other][here] - 2 * costs[one].get(other, 0)
            if here != there and after < before:
                move(one, there)
                move(other, here)
                is_improving = True
    return [[each for each in table_of if table_of[each] == table] for table in range(len(draw))]
