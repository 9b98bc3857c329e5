"""A refereed race for the record books. The site never learns who is where on the table."""

from collections.abc import Sequence
from itertools import chain

from rules.game import Event
from rules.kessel.records import MEASURES, tallies
from rules.records import Log, Tally


class TableRecords:
    measures = MEASURES

    def tally(self, log: Log, seats: int) -> list[Tally]:
        events = _standing(log)
        return tallies(events, _orders(events), seats)


def _standing(log: Log) -> list[Event]:
    """Without the actions that were undone."""
    actions: list[Sequence[Event]] = []
    for events in log:
        if events[0].data["type"] == "undo":
            actions.pop()
        else:
            actions.append(events)
    return list(chain.from_iterable(actions))


def _orders(events: Sequence[Event]) -> list[list[int]]:
    """Until the end, only those who have crossed the line have a place."""
    end = next(event for event in events if event.data["type"] == "end")
    finishes = [(e.round, e.seat) for e in events if e.data["type"] == "finish"]
    known = [
        [seat for round, seat in finishes if round <= after and seat is not None]
        for after in range(end.round)
    ]
    return [*known, end.data["order"]]
