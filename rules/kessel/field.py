"""The vehicles of a race, online or at a table."""

from collections.abc import Sequence

from rules.game import Json
from rules.kessel.builds import MACHINE, STOCK, Machine, machine
from rules.kessel.messages import refuse
from rules.kessel.tracks import GRID_PLACES
from rules.refusal import parse

SEATS = range(2, GRID_PLACES + 1)


def machines_of(loadouts: Sequence[Json]) -> list[Machine]:
    """By seat. A seat that brings nothing gets a stock vehicle."""
    if len(loadouts) not in SEATS:
        raise refuse("seat-count", least=SEATS[0], most=SEATS[-1], count=len(loadouts))
    return [
        parse(MACHINE, loadout) if loadout else machine(STOCK[seat % len(STOCK)])
        for seat, loadout in enumerate(loadouts)
    ]
