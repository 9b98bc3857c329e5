"""A race's log in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from races.matches import board_of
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
    board = board_of(race)

    def words(event: Event) -> str | None:
        if event.data == LATE and event.seat is not None:
            message = _("%(driver)s missed the deadline, so the site plays this turn.")
            return message % {"driver": names[event.seat]}
        told = game.Event(event.round, event.seat, event.data, event.is_secret)
        return board.describe(told, names)

    rounds = []
    for number, group in groupby(events, key=lambda event: event.round):
        lines = [
            LogLine(_car_number(event.seat), text) for event in group if (text := words(event))
        ]
        if lines:
            rounds.append(LogRound(number, lines))
    return rounds


def _car_number(seat: int | None) -> int | None:
    return None if seat is None or seat == game.REFEREE else seat + 1
