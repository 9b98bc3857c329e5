"""Bounding a parser's work by what it may read."""

from typing import IO, Any, cast


class Overdrawn(Exception):
    """The file took more reading than a sound one does."""


class _Rationed:
    def __init__(self, file: IO[bytes], reads: int, size: int) -> None:
        self._file, self._reads, self._size = file, reads, size

    def read(self, size: int = -1) -> bytes:
        data = self._file.read(size)
        self._reads -= 1
        self._size -= len(data)
        if self._reads < 0 or self._size < 0:
            raise Overdrawn
        return data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def rationed(file: IO[bytes], *, reads: int, size: int) -> IO[bytes]:
    """The same file, which raises `Overdrawn` after that many reads or bytes in all."""
    return cast(IO[bytes], _Rationed(file, reads, size))
