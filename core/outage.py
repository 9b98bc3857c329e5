"""Remembering, in this process, that a server does not answer."""

import time

PAUSE_SECONDS = 5


class Outage:
    """After a failure, callers leave the server alone for a while rather than each wait for it."""

    def __init__(self) -> None:
        self._next_try: float | None = None

    def should_try(self) -> bool:
        """During an outage, true for one caller after each pause."""
        next_try = self._next_try
        if next_try is None:
            return True
        if time.monotonic() < next_try:
            return False
        self.begin()
        return True

    def begin(self) -> None:
        self._next_try = time.monotonic() + PAUSE_SECONDS

    def end(self) -> None:
        self._next_try = None
