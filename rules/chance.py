"""The one source of chance in a race: a stream derived from its secret seed."""

import hashlib
import hmac
import secrets
import struct
from typing import TypeVar

T = TypeVar("T")

WORD_BYTES = 4
WORDS_PER_BLOCK = hashlib.sha256().digest_size // WORD_BYTES
WORD_RANGE = 1 << (8 * WORD_BYTES)


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    """The commitment that is public from the start: SHA-256 of the seed's UTF-8 text."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Stream:
    """32-bit big-endian words from HMAC-SHA256(seed, block number as 8 big-endian bytes).

    `position` counts the words used, so a seed and a position resume a stream exactly.
    """

    def __init__(self, seed: str, position: int = 0) -> None:
        self.position = position
        self._key = seed.encode()
        self._block_number = -1
        self._words: tuple[int, ...] = ()

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, all equally likely."""
        fair_range = WORD_RANGE - WORD_RANGE % bound
        while (word := self._next_word()) >= fair_range:
            pass
        return word % bound

    def shuffle(self, items: list[T]) -> None:
        """Fisher-Yates, from the last item down."""
        for index in range(len(items) - 1, 0, -1):
            other = self.below(index + 1)
            items[index], items[other] = items[other], items[index]

    def _next_word(self) -> int:
        number, index = divmod(self.position, WORDS_PER_BLOCK)
        if number != self._block_number:
            block = hmac.digest(self._key, number.to_bytes(8), "sha256")
            self._words = struct.unpack(f">{WORDS_PER_BLOCK}I", block)
            self._block_number = number
        self.position += 1
        return self._words[index]
