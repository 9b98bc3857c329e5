"""The replay document: its shape, and how to read one that nobody vouches for."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from rules.game import Json, Placing
from rules.refusal import Refusal, gettext_noop, parse
from rules.shapes import Incoming

FORMAT = "pitwall-replay"
VERSION = 1
MOST_BYTES = 8 << 20
MOST_ACTIONS = 50_000
DEEPEST = 20

Word = Annotated[str, Field(min_length=1, max_length=100)]


class LoggedAction(Incoming):
    number: int
    seat: int
    step: Word
    action: Json
    by: Word


class ResultLine(Incoming):
    seat: int
    place: int | None
    status: Literal["finished", "dnf", "dsq"]
    bonus: int
    kit: Json | None


class Replay(Incoming):
    format: str
    version: int
    race: Json
    """Its name, dates and drivers. They play no part in the check."""
    rules: Word
    rules_version: int
    seed: Word
    seed_hash: Word
    config: Json
    actions: list[LoggedAction] = Field(max_length=MOST_ACTIONS, fail_fast=True)
    result: list[ResultLine] = Field(fail_fast=True)


REPLAY = TypeAdapter(Replay)


def result_lines(placings: Iterable[Placing]) -> list[Json]:
    return [
        {
            "seat": placing.seat,
            "place": rank if placing.status == "finished" else None,
            "status": placing.status,
            "bonus": placing.bonus,
            "kit": placing.kit,
        }
        for rank, placing in enumerate(placings, start=1)
    ]


def read(content: bytes) -> Replay:
    """Raises `Refusal` for anything but a replay of a version that is known."""
    data = _decode(content)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        message = gettext_noop("This is not a replay: it has no “format” of “%(format)s”.")
        raise Refusal("not-a-replay", message, format=FORMAT)
    if data.get("version") != VERSION:
        message = gettext_noop("The replay's version is %(found)s. Only %(known)s is known here.")
        raise Refusal("unknown-version", message, found=quoted(data.get("version")), known=VERSION)
    return parse(REPLAY, data)


def quoted(value: object) -> str:
    """A value from the file, short and safe enough for a message."""
    text = json.dumps(value)
    return text if len(text) <= 120 else f"{text[:120]}…"


def _decode(content: bytes) -> object:
    if len(content) > MOST_BYTES:
        message = gettext_noop("The file is larger than %(most)s MB.")
        raise Refusal("too-large", message, most=MOST_BYTES >> 20)
    if not content.strip():
        raise Refusal("empty", gettext_noop("The file is empty."))
    try:
        # Given bytes, this also reads the UTF-16 and byte-order marks that Windows may save.
        data = json.loads(
            content, object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite
        )
    except RecursionError:
        raise _too_deep() from None
    except UnicodeDecodeError:
        raise Refusal("not-utf-8", gettext_noop("The file is not UTF-8 text.")) from None
    except ValueError as error:
        message = gettext_noop("The file is not valid JSON: %(fault)s.")
        raise Refusal("not-json", message, fault=str(error)) from None
    _check_depth(data)
    return data


def _object(pairs: list[tuple[str, object]]) -> Json:
    """A key given twice could show a reader one value and the check another."""
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _times)] = Counter(key for key, _value in pairs).most_common(1)
        raise ValueError(f"the key {quoted(key)} is given twice")
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a finite number")
    return number


def _check_depth(data: object) -> None:
    level = [data]
    for _depth in range(DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [
            part
            for each in inner
            if isinstance(each, Iterable)
            for part in each
            if isinstance(part, dict | list)
        ]
    if level:
        raise _too_deep()


def _too_deep() -> Refusal:
    message = gettext_noop("The file is nested more than %(most)s levels deep.")
    return Refusal("too-deep", message, most=DEEPEST)
