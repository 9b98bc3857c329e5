"""The race's road as the autopilot reads it from a view: corners, weather and event."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.heat.events import EVENTS, NO_EVENT, RaceEvent
from rules.heat.schemas.view import HeatView
from rules.heat.weather import PLAIN_SECTOR, Sector, Weather


class RoadCorner(NamedTuple):
    space: int
    limit: int
    overheat: bool
    press: bool


@dataclass(frozen=True, slots=True, eq=False)
class Road:
    finish: int
    corners: tuple[RoadCorner, ...]
    """Every corner of every lap, in order."""
    sectors: tuple[Sector, ...]
    """By space, for one lap."""
    flooded: frozenset[int]
    event: RaceEvent

    def sector(self, space: int) -> Sector:
        return self.sectors[space % len(self.sectors)]

    def is_flooded(self, space: int) -> bool:
        return space % len(self.sectors) in self.flooded

    def corners_between(self, start: int, end: int) -> list[RoadCorner]:
        return [corner for corner in self.corners if start < corner.space <= end]


def read_road(view: HeatView) -> Road:
    """The same object for the same road, so that its charts are worked out once."""
    circuit, conditions = view["circuit"], view["conditions"]
    corners, card = conditions["corners"], conditions["weather"]
    return _road(
        circuit["spaces"],
        view["laps"],
        tuple(
            RoadCorner(c["space"], c["limit"], c["token"] == "overheat", c["press"])
            for c in corners
        ),
        frozenset(space for first, last in circuit["flooded"] for space in range(first, last + 1)),
        Weather(card, tuple(corner["token"] for corner in corners)) if card else None,
        EVENTS[conditions["event"]] if conditions["event"] else NO_EVENT,
    )


@lru_cache(maxsize=64)
def _road(
    length: int,
    laps: int,
    corners: tuple[RoadCorner, ...],
    flooded: frozenset[int],
    weather: Weather | None,
    event: RaceEvent,
) -> Road:
    every_lap = tuple(
        corner._replace(space=lap * length + corner.space)
        for lap in range(laps)
        for corner in corners
    )
    passed = [sum(corner.space <= space for corner in corners) for space in range(length)]
    sectors = tuple(weather.sector_after(n - 1) if weather else PLAIN_SECTOR for n in passed)
    return Road(laps * length, every_lap, sectors, flooded, event)
