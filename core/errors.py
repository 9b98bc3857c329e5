"""Why a write was refused. Pages and the API both turn these into their own kind of answer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext

from rules.refusal import Refusal


class Problem(Exception):
    """A stable `code` for programs and a translated `message` for people.

    `field` names the input at fault; `reasons` lists several faults at once.
    """

    status = 400

    def __init__(
        self, code: str, message: str, *, field: str | None = None, reasons: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.reasons = list(reasons)


class Invalid(Problem):
    """The input is wrong, or breaks a rule."""


class Conflict(Problem):
    """The input is fine, but things have moved on or are not ready."""

    status = 409


class Forbidden(Problem):
    status = 403

    def __init__(self, message: str) -> None:
        super().__init__("permission_denied", message)


class TooLarge(Problem):
    status = 413

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


class Throttled(Problem):
    status = 429

    def __init__(self, message: str) -> None:
        super().__init__("throttled", message)


class Unavailable(Problem):
    """Something that the site depends on is down."""

    status = 503

    def __init__(self, message: str) -> None:
        super().__init__("unavailable", message)


def as_problem(error: Exception) -> Problem | None:
    """The error as something to tell the caller, unless it is the site's own fault."""
    # Django passes an id of any size to a foreign key's lookup, and SQLite then refuses it.
    if isinstance(error, OverflowError) and "SQLite INTEGER" in str(error):
        return Invalid("out_of_range", gettext("A number in that request is too large."))
    return error if isinstance(error, Problem) else None


def in_words(refusal: Refusal) -> str:
    return gettext(refusal.message) % refusal.params


@contextmanager
def refusals_as_problems(field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Invalid(refusal.code.replace("-", "_"), in_words(refusal), field=field) from refusal
