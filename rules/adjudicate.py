"""Rulings on positions given as JSON Lines: exactly one answer for each line."""

import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from pydantic import TypeAdapter
from pydantic_core import from_json

from rules.game import Json
from rules.heat import legend_position as legend
from rules.heat import position as heat
from rules.kessel import builds
from rules.kessel import position as kessel
from rules.refusal import Refusal, gettext_noop
from rules.scoring import question as standings

KINDS: dict[str, Callable[[Json], Json]] = {
    "heat-turn": heat.rule_on_turn,
    "heat-legend": legend.rule_on_legend,
    "kessel-build": builds.rule_on_build,
    "kessel-turn": kessel.rule_on_turn,
    "standings": standings.rule_on_standings,
}
"""Each raises `Refusal` for a question that it cannot use."""

EFFORTS: dict[str, Callable[[Json], int]] = {"kessel-turn": kessel.effort}

QUESTIONS: list[TypeAdapter[Any]] = [
    heat.POSITION,
    legend.POSITION,
    builds.QUESTION,
    kessel.POSITION,
    standings.QUESTION,
]

LONGEST_LINE = 1 << 20
NOTES = ("id", "tags", "expect")
"""The asker's own keys. They play no part in a ruling."""


def adjudicate(source: BinaryIO) -> Iterator[str]:
    """One line of JSON, without its newline, for each line of the source."""
    for line in _lines(source):
        try:
            answer = rule(_decode(line))
        except Refusal as refusal:
            answer = {"error": refusal.reason}
        yield json.dumps(answer)


def rule(question: object, most_effort: int | None = None) -> Json:
    """`most_effort` refuses a question that is short to ask but slow to answer."""
    if not isinstance(question, dict):
        raise Refusal("malformed", gettext_noop("Each line must be one JSON object."))
    kind = question.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise Refusal(
            "unknown-kind",
            gettext_noop("The “kind” must be one of: %(kinds)s."),
            kinds=", ".join(KINDS),
        )
    asked = {key: value for key, value in question.items() if key not in NOTES}
    if most_effort and kind in EFFORTS and EFFORTS[kind](asked) > most_effort:
        message = gettext_noop(
            "That has too many obstacles for so many moves. Leave out those that are not near."
        )
        raise Refusal("too-intricate", message)
    return KINDS[kind](asked)


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Of an overlong line, only enough is kept to show that it is."""
    while line := source.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(LONGEST_LINE)
        yield line


def _decode(line: bytes) -> object:
    if len(line) > LONGEST_LINE:
        raise Refusal(
            "too-long", gettext_noop("The line is longer than %(most)s bytes."), most=LONGEST_LINE
        )
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        text = None
    # UTF-16 without a byte-order mark decodes, but with a zero beside every letter.
    if text is None or "\0" in text:
        raise Refusal("not-utf-8", gettext_noop("The line is not UTF-8 text."))
    if not text:
        raise Refusal("empty-line", gettext_noop("The line is empty."))
    try:
        # Unlike the standard parser, this one limits nesting and refuses lone surrogates.
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(
            "not-json", gettext_noop("The line is not valid JSON: %(fault)s."), fault=str(error)
        ) from None
