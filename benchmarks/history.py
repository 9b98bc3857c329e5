"""The race history and careers at 10,000 results and at 1,000,000.

python -m benchmarks.history [--all]    With --all, every case has a row of its own.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from statistics import median
from time import perf_counter

from benchmarks.databases import ENGINES, Database, connect, migrated, scratch_site, use
from benchmarks.report import Figure, report

SIZES = (10_000, 1_000_000)
MOST_TIMES = 1.5
PASSES, PAIRS_A_PASS, SECONDS_A_PASS = 3, 4, 0.5
"""Each pass visits every case, so that a busy moment spoils only a few of a case's pairs."""
PAIRS_FOR_THE_WORST = 30


@dataclass
class Timing:
    name: str
    runs: Sequence[tuple[Database, Callable[[], float]]]
    small: list[float] = field(default_factory=list)
    large: list[float] = field(default_factory=list)

    @property
    def ratio(self) -> float:
        """Of neighbouring runs, because the machine's speed drifts."""
        return median(large / small for small, large in zip(self.small, self.large, strict=True))

    def sample(self) -> None:
        """Time a few more pairs. The first of all only warms up."""
        if not self.small:
            self._pair()
        deadline = perf_counter() + SECONDS_A_PASS
        for _pair in range(PAIRS_A_PASS):
            small, large = self._pair()
            self.small.append(small)
            self.large.append(large)
            if perf_counter() > deadline:
                break

    def _pair(self) -> list[float]:
        """The sizes take turns to go first."""
        step, times = -1 if len(self.small) % 2 else 1, []
        for database, run in self.runs[::step]:
            use(database)
            times.append(run())
        return times[::step]


def measure(*, every_case: bool = False) -> list[Figure]:
    with scratch_site() as folder, ExitStack() as stack:
        sites = [stack.enter_context(migrated(each, folder, len(SIZES))) for each in ENGINES]
        with ThreadPoolExecutor() as threads:
            list(threads.map(_fill, sites))
        return [
            figure
            for engine, databases in zip(ENGINES, sites, strict=True)
            for figure in _compare(engine, databases, every_case)
        ]


def _fill(databases: Sequence[Database]) -> None:
    """On connections of its own, whose settings go with them."""
    from benchmarks.history_site import fill

    for database, results in zip(databases, SIZES, strict=True):
        with closing(connect(database.settings_dict)) as own:
            use(own)
            fill(results)


def _compare(engine: str, databases: Sequence[Database], every_case: bool) -> Iterator[Figure]:
    """A group of cases is judged by the one that slows most."""
    from benchmarks.history_cases import cases

    asked = []
    for database in databases:
        use(database)
        asked.append(cases())
    groups = defaultdict(list)
    for small, large in zip(*asked, strict=True):
        runs = list(zip(databases, (small.run, large.run), strict=True))
        groups[large.group, large.has_target].append(Timing(large.name, runs))
    for _pass in range(PASSES):
        for timings in groups.values():
            for timing in timings:
                timing.sample()
    for (group, has_target), timings in groups.items():
        worst = _worst(timings, PAIRS_FOR_THE_WORST if has_target else 0)
        for timing in timings if every_case else [worst]:
            work = f"{group} ({engine})"
            if len(timings) > 1:
                work += f"{'' if every_case else f', worst of {len(timings)}'}: {timing.name}"
            yield Figure(
                work,
                f"{median(timing.large) * 1000:.1f} ms, {timing.ratio:.2f}x",
                f"{median(timing.small) * 1000:.1f} ms at {SIZES[0]:,}",
                f"at most {MOST_TIMES}x" if has_target else "none",
                timing.ratio <= MOST_TIMES or not has_target,
            )


def _worst(timings: Sequence[Timing], pairs: int) -> Timing:
    """Of many cases one looks slow by chance, so whichever looks worst is timed further."""
    while len((worst := max(timings, key=lambda timing: timing.ratio)).small) < pairs:
        worst.sample()
    return worst


if __name__ == "__main__":
    report(measure(every_case="--all" in sys.argv))
