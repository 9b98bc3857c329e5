"""Files that a command writes for its caller."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from django.core.management.base import CommandError


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. One that exists is never overwritten."""
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
            yield file
    except OSError as error:
        raise CommandError(f"Could not write {path}: {error.strerror or error}.") from error
