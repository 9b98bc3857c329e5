"""A race's page in a browser, as far as the server can tell."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlencode

from benchmarks.wire import Call, Connection

POLL_SECONDS = 2
"""In the released commit."""
OPENED_AT_ONCE = 2
VERSION = re.compile(rb'"version": ?(\d+)')
TICKET = re.compile(rb'data-follow="(.*?)"')


class Screen:
    def __init__(self, port: int, race: int, version: int, cookie: str) -> None:
        self.port, self.path, self.version = port, f"/races/{race}/live/", version
        self.headers = {"Cookie": cookie} if cookie else {}
        self.waiting: list[tuple[int, Callable[[float], None]]] = []
        """Whom to tell the time at which a version is shown."""
        self.is_open = asyncio.Event()
        self.times_opened = 0
        self.fetching: set[asyncio.Task[bytes]] = set()

    def show(self, text: bytes) -> None:
        if found := VERSION.search(text):
            self.version = int(found[1])
        while self.waiting and self.waiting[0][0] <= self.version:
            self.waiting.pop(0)[1](time.monotonic())

    async def poll(self, connection: Connection) -> int:
        """Once, as the released page did. Returns the status."""
        answer = await connection.send(Call(self.path, self.headers))
        if answer.status == 200:
            self.headers["If-None-Match"] = answer.headers["etag"]
            self.show(answer.body)
        return answer.status

    async def listen(self) -> None:
        """Follow the race and the inbox's bell, as push.js and live.js do, until cancelled."""
        while True:
            with closing(Connection(self.port)) as stream, suppress(OSError, EOFError):
                tickets = TICKET.findall(await self._bell())
                headers = self.headers | {"Last-Event-ID": str(self.version)}
                query = urlencode({"follow": tickets}, doseq=True)
                answer = await stream.send(Call(f"{self.path}?{query}", headers))
                if b'"live":false' in answer.body:
                    return self.is_open.set()
                if "content-length" not in answer.headers:
                    await self._read(stream)
            await asyncio.sleep(POLL_SECONDS)

    async def _read(self, stream: Connection) -> None:
        self.show(await stream.messages())
        self.times_opened += 1
        self.is_open.set()
        while True:
            self.show(text := await stream.messages())
            if b'"live":false' in text[:200]:
                await asyncio.Event().wait()
            if b"event: changed" in text[-200:]:
                self.fetching.add(fetch := asyncio.create_task(self._bell()))
                fetch.add_done_callback(self.fetching.discard)

    async def _bell(self) -> bytes:
        if not self.headers:
            return b""
        with closing(Connection(self.port)) as connection:
            call = Call("/inbox/bell/", self.headers | {"X-Refresh": "1"})
            return (await connection.send(call)).body


async def open_streams(screens: list[Screen]) -> list[asyncio.Task[None]]:
    listening = []
    for number, screen in enumerate(screens):
        listening.append(asyncio.create_task(screen.listen()))
        await screens[max(0, number - OPENED_AT_ONCE)].is_open.wait()
    return listening
