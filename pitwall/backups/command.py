"""What the two commands share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import Error as DatabaseError

from core.errors import Unavailable
from pitwall.backups.errors import BackupError


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """End with the cause of a failure and its `outcome`. SIGTERM cleans up, as Ctrl-C does."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{error} {outcome}") from error
    except DatabaseError as error:
        raise CommandError(f"The database failed: {error}. {outcome}") from error
    except Unavailable as error:
        raise CommandError(f"The photo storage is not answering. {outcome}") from error
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        raise CommandError(f"{error.strerror or error}{place}. {outcome}") from error
    finally:
        signal.signal(signal.SIGTERM, usual)
