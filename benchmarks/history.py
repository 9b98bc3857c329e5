"""The race history and careers at 10,000 results and at 1,000,000.

python -m benchmarks.history [--all]    With --all, every case has a row of its own.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from time import perf_counter
from typing import NamedTuple

from benchmarks.databases import ENGINES, Database, migrated, scratch_site, use
from benchmarks.report import Figure, report

SIZES = (10_000, 1_000_000)
MOST_TIMES = 1.5
REPEATS, FEWEST_REPEATS, SECONDS_A_CASE = 5, 3, 2


class Timing(NamedTuple):
    name: str
    small: float
    large: float

    @property
    def ratio(self) -> float:
        return self.large / self.small


def measure(*, every_case: bool = False) -> list[Figure]:
    figures: list[Figure] = []
    with scratch_site() as folder:
        from benchmarks.history_site import fill

        for engine in ENGINES:
            with migrated(engine, folder, len(SIZES)) as databases:
                for database, results in zip(databases, SIZES, strict=True):
                    use(database)
                    fill(results)
                figures += _compare(engine, databases, every_case)
    return figures


def _compare(engine: str, databases: Sequence[Database], every_case: bool) -> Iterator[Figure]:
    """A group of cases is judged by the one that slows most."""
    from benchmarks.history_cases import cases

    asked = []
    for database in databases:
        use(database)
        asked.append(cases())
    groups = defaultdict(list)
    for small, large in zip(*asked, strict=True):
        times = _interleaved(databases, [small.run, large.run])
        groups[large.group, large.has_target].append(Timing(large.name, *times))
    for (group, has_target), timings in groups.items():
        worst = max(timings, key=lambda timing: timing.ratio)
        for timing in timings if every_case else [worst]:
            work = f"{group} ({engine})"
            if len(timings) > 1:
                work += f"{'' if every_case else f', worst of {len(timings)}'}: {timing.name}"
            yield Figure(
                work,
                f"{timing.large * 1000:.1f} ms, {timing.ratio:.2f}x",
                f"{timing.small * 1000:.1f} ms at {SIZES[0]:,}",
                f"at most {MOST_TIMES}x" if has_target else "none",
                timing.ratio <= MOST_TIMES or not has_target,
            )


def _interleaved(databases: Sequence[Database], runs: Sequence[Callable[[], float]]) -> list[float]:
    """The median at each size, after one run to warm up."""
    times: list[list[float]] = [[] for _ in databases]
    deadline = perf_counter() + SECONDS_A_CASE
    for repeat in range(REPEATS + 1):
        if repeat > FEWEST_REPEATS and perf_counter() > deadline:
            break
        for database, run, own in zip(databases, runs, times, strict=True):
            use(database)
            own.append(run())
    return [median(own[1:]) for own in times]


if __name__ == "__main__":
    report(measure(every_case="--all" in sys.argv))
