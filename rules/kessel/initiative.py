"""The order of play."""

from collections.abc import Sequence

from rules.kessel.dice import Log

INITIATIVE_DICE = 3


def roll_initiative(log: Log, seats: Sequence[int]) -> list[int]:
    """3d6 each, highest first. Those who tie roll again among themselves."""
    rolls: dict[int, list[list[int]]] = {seat: [] for seat in seats}

    def totals(seat: int) -> list[int]:
        return [sum(dice) for dice in rolls[seat]]

    rolling = list(seats)
    while rolling:
        for seat in rolling:
            rolls[seat].append(log.roll("initiative", INITIATIVE_DICE))
        scores = [totals(seat) for seat in rolling]
        rolling = [seat for seat in rolling if scores.count(totals(seat)) > 1]
    order = sorted(seats, key=totals, reverse=True)
    log.tell(None, {"type": "round", "order": [{"seat": s, "rolls": rolls[s]} for s in order]})
    return order
