"""Running sites with races on them, for the turn, poll and load benchmarks."""

import io
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import TypeAdapter

from benchmarks.wire import Call
from rules.game import Json
from testbed.services import Postgres, Redis
from testbed.site import Beat, Site, Worker

EMBEDDED, SCALED = STACKS = ("SQLite", "PostgreSQL")
GAME_NAMES = {"heat": "Heat", "kessel": "Kessel-futam"}
SPECTATOR = 6
"""Follows the six seats in a table's credentials."""

EMPTY = Call("/empty/", {})


@dataclass(frozen=True)
class Move:
    seat: int
    step: str
    action: Json
    is_last: bool
    """Nobody is awaited after it, until the worker has resolved the race."""


@dataclass(frozen=True)
class Table:
    """A running race, its people's credentials, and the moves that finish it."""

    race: int
    game: str
    version: int
    tokens: list[str]
    cookies: list[str]
    moves: list[Move]

    def submit(self, move: Move) -> Call:
        body = json.dumps({"step": move.step, "action": move.action}).encode()
        return Call(f"/api/v1/races/{self.race}/actions/", self._bearer(move.seat), body)

    def lock_and_insert(self, move: Move) -> Call:
        return Call("/api/lock-and-insert/", self._bearer(move.seat), b"{}")

    def view(self, person: int) -> Call:
        return Call(f"/api/v1/races/{self.race}/view/", self._bearer(person))

    def live(self, person: int) -> Call:
        return Call(f"/races/{self.race}/live/", {"Cookie": self.cookies[person]})

    def _bearer(self, person: int) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.tokens[person]}"}


@contextmanager
def running(stack: str, *seeding: object, workers: int = 1) -> Iterator[tuple[Site, list[Table]]]:
    """The embedded site, or the scaled one with Redis, a worker and beat. See `seed_races`."""
    with ExitStack() as servers:
        logs = servers.enter_context(redirect_stdout(io.StringIO()))
        folder = Path(servers.enter_context(TemporaryDirectory(prefix="pitwall-benchmark-")))
        env = {"DJANGO_SETTINGS_MODULE": "benchmarks.site.settings"}
        if stack == SCALED:
            env["DATABASE_URL"] = servers.enter_context(Postgres(folder)).url
            env["REDIS_URL"] = servers.enter_context(Redis(folder)).url
        site = Site(folder, "--workers", workers if stack == SCALED else 1, **env)
        servers.enter_context(site)
        seeded = site.manage("seed_races", *seeding).stdout
        if stack == SCALED:
            servers.enter_context(Worker(site))
            servers.enter_context(Beat(site))
        yield site, TypeAdapter(list[Table]).validate_json(seeded)
    if "Traceback" in logs.getvalue():
        raise RuntimeError(f"A server logged an error:\n{logs.getvalue()}")
