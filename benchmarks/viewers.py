"""Holds 5,000 pages open on 50 races in which nobody moves, beside the released commit.

Run from the project's root: python -m benchmarks.viewers [VIEWERS]
"""

import asyncio
import resource
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice

from benchmarks.report import Figure, report
from benchmarks.screens import POLL_SECONDS, Screen, open_streams
from benchmarks.stacks import EMBEDDED, Table, at_rest, processor_seconds, running, servers
from benchmarks.wire import Connection

VIEWERS = 5000
RACES = 50
SECONDS = 20
"""Every stream has one heartbeat in that time."""
MOST_CORES = 0.1
MOST_MEGABYTES = 300


@dataclass(frozen=True)
class Cost:
    cores: float
    megabytes: float
    remark: str

    def __str__(self) -> str:
        return f"{self.cores:.1%} of a core, {self.megabytes:.0f} MB more; {self.remark}"


def megabytes() -> float:
    return float(sum(each.memory_info().rss for each in servers())) / 1e6


def screens_of(port: int, tables: list[Table], count: int) -> list[Screen]:
    """Seven in eight are logged in, as a seat's driver or as a spectator."""
    viewers = cycle((table, cookie) for table in tables for cookie in [*table.cookies, ""])
    return [Screen(port, it.race, it.version, cookie) for it, cookie in islice(viewers, count)]


async def busy_cores() -> float:
    before = processor_seconds()
    await asyncio.sleep(SECONDS)
    return (processor_seconds() - before) / SECONDS


async def streaming(screens: list[Screen]) -> Cost:
    await at_rest()
    before = megabytes()
    listening = await open_streams(screens)
    await at_rest()
    cores = await busy_cores()
    opened = sum(screen.times_opened for screen in screens)
    assert opened == len(listening), "A stream broke"
    return Cost(cores, megabytes() - before, "no stream broke")


async def polling(screens: list[Screen]) -> Cost:
    answered: list[float] = []

    async def poll(screen: Screen, delay: float) -> None:
        await asyncio.sleep(delay)
        with closing(Connection(screen.port)) as connection:
            while True:
                await screen.poll(connection)
                answered.append(time.monotonic())
                await asyncio.sleep(POLL_SECONDS)

    await at_rest()
    before, gap = megabytes(), POLL_SECONDS / len(screens)
    polls = [asyncio.create_task(poll(screen, n * gap)) for n, screen in enumerate(screens)]
    cores = await busy_cores()
    share = len(answered) / (len(polls) * SECONDS / POLL_SECONDS)
    return Cost(cores, megabytes() - before, f"the release answered {share:.0%} of their polls")


def measure(viewers: int = VIEWERS) -> list[Figure]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * VIEWERS), hard))
    with running(EMBEDDED, RACES, "--under-way", released=True) as (site, tables):
        release = asyncio.run(polling(screens_of(site.port, tables, viewers)))
    with running(EMBEDDED, RACES, "--under-way") as (site, tables):
        cost = asyncio.run(streaming(screens_of(site.port, tables, viewers)))
    target = f"under {MOST_CORES:.0%} of a core and {MOST_MEGABYTES} MB more"
    holds = cost.cores < MOST_CORES and cost.megabytes < MOST_MEGABYTES
    return [Figure(f"{viewers:,} idle viewers, {EMBEDDED}", str(cost), str(release), target, holds)]


if __name__ == "__main__":
    report(measure(*map(int, sys.argv[1:2])))
