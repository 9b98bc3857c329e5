"""A race's log in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from races.boards import board_for
from races.models import Event, Race
from races.services.recorder import LATE
from rules import game


@dataclass(frozen=True)
class LogLine:
    car_number: int | None
    text: str


@dataclass(frozen=True)
class LogRound:
    number: int
    lines: list[LogLine]


def narrate(race: Race, events: Iterable[Event], names: Sequence[str]) -> list[LogRound]:
    board = board_for(race.game)

    def words(event: Event) -> str | None:
        if event.data == LATE and event.seat is not None:
            message = _("%(driver)s missed the deadline, so the site plays this turn.")
            return message % {"driver": names[event.seat]}
        told = game.Event(event.round, event.seat, event.data, event.is_secret)
        return board.describe(told, names)

    rounds = []
    for number, group in groupby(events, key=lambda event: event.round):
        lines = [
            LogLine(None if event.seat is None else event.seat + 1, text)
            for event in group
            if (text := words(event))
        ]
        if lines:
            rounds.append(LogRound(number, lines))
    return rounds
