"""Times every turn of four six-seat races against a view that locks one row and inserts one.

Both go over one connection to one server process, alternately, with the same tokens.

Run from the project's root: python -m benchmarks.turn
"""

import asyncio
import json
from contextlib import closing
from statistics import median

from benchmarks.report import Figure, report
from benchmarks.stacks import GAME_NAMES, SPECTATOR, STACKS, Table, running
from benchmarks.wire import Connection

RACES = 4
MOST_TIMES = 2.0
PAUSE_SECONDS = 0.02


async def play(port: int, table: Table) -> list[tuple[float, float]]:
    """The milliseconds of each turn, and of the baseline beside it."""
    times = []
    with closing(Connection(port)) as connection:
        for number, move in enumerate(table.moves):
            turn, baseline = table.submit(move), table.lock_and_insert(move)
            # Whichever follows a pause meets a cold processor, so neither is timed then.
            await connection.expect(201, baseline)
            if move.is_last or number % 2:
                beside = await connection.expect(201, baseline)
                answer = await connection.expect(201, turn)
            else:
                answer = await connection.expect(201, turn)
                beside = await connection.expect(201, baseline)
            times.append((answer.ms, beside.ms))
            if move.is_last:
                await resolved(connection, table)
    return times


async def resolved(connection: Connection, table: Table) -> None:
    """Wait for the worker, as a driver does, so that its work slows neither side."""
    async with asyncio.timeout(30):
        while True:
            await asyncio.sleep(PAUSE_SECONDS)
            shown = json.loads((await connection.expect(200, table.view(SPECTATOR))).body)
            if shown["awaited"] or shown["status"] == "finished":
                return


def figure(work: str, times: list[tuple[float, float]]) -> Figure:
    turn, baseline = (median(column) for column in zip(*times, strict=True))
    return Figure(
        f"{work} (median of {len(times)})",
        f"{turn:.2f} ms, {turn / baseline:.2f}x",
        f"{baseline:.2f} ms to lock a row and insert one",
        f"at most {MOST_TIMES:g}x",
        turn <= MOST_TIMES * baseline,
    )


def measure() -> list[Figure]:
    figures = []
    for stack in STACKS:
        times: dict[str, list[tuple[float, float]]] = {game: [] for game in GAME_NAMES}
        with running(stack, RACES) as (site, tables):
            for table in tables:
                times[table.game] += asyncio.run(play(site.port, table))
        figures += [figure(f"A turn of {GAME_NAMES[g]}, {stack}", times[g]) for g in times]
    return figures


if __name__ == "__main__":
    report(measure())
