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


def in_words(refusal: Refusal) -> str:
    return gettext(refusal.message) % refusal.params


@contextmanager
def refusals_as_problems(field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Invalid(refusal.code, in_words(refusal), field=field) from refusal
