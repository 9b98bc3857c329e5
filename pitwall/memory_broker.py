"""Kombu's in-memory transport, with a worker that is woken by a message and so need not poll."""

from contextlib import suppress
from queue import Empty
from threading import Event
from typing import Any

from kombu.transport import memory

_has_news = Event()


class Channel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        super()._put(queue, message, **kwargs)
        _has_news.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        """For the process's one consumer."""
        assert self.cycle is not None
        while True:
            _has_news.clear()
            with suppress(Empty):
                self.cycle.get(self._deliver, timeout=timeout)
                return
            if not _has_news.wait(timeout):
                raise TimeoutError
