"""Words that the site made up and stored in one language, put into the reader's."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

STOCK_NAMES = (
    gettext_noop("Legend %(letter)s"),
    gettext_noop("Autopilot %(number)d"),
    gettext_noop("Former driver %(number)d"),
    gettext_noop("Former driver (car %(number)d)"),
    gettext_noop("Former member"),
    gettext_noop("Vehicle %(number)d"),
    gettext_noop("Round %(number)d"),
    gettext_noop("Final"),
    gettext_noop("Friendly"),
)
"""What things are called when nobody names them."""

PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]")
SHAPES = {"number": "[1-9][0-9]{0,17}", "letter": "[A-Z]"}


def retold(text: str, messages: tuple[str, ...] = STOCK_NAMES) -> str:
    """Text that one of the messages gave, in any language, is translated. Other text stays."""
    for message, pattern in _patterns(messages):
        if found := pattern.fullmatch(text):
            parts = found.groupdict()
            return gettext(message) % {
                name: int(part) if name == "number" else retold(part)
                for name, part in parts.items()
            }
    return text


@cache
def _patterns(messages: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    wordings = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            wordings |= {gettext(message): message for message in messages}
    return [(message, _pattern(wording)) for wording, message in wordings.items()]


def _pattern(wording: str) -> re.Pattern[str]:
    pieces = PLACEHOLDER.split(wording)  # Words and placeholders' names, in turn.
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = [f"(?P<{name}>{SHAPES.get(name, '.+?')})" for name in pieces[1::2]]
    return re.compile("".join(pieces))
