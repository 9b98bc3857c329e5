"""Lays pieces end to end as a centre line, from the origin along the x axis, with y up.

Sines are rounded before use and points after it, so that every machine lays the same line.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.kessel.tracks.pieces import (
    KesselBend,
    KesselNarrows,
    KesselObstacle,
    KesselTrack,
    Stretch,
)

BEND_STEP = 5
PLACES = 3

XY = tuple[float, float]


@lru_cache(maxsize=1024)
def unit(degrees: float) -> XY:
    radians = math.radians(degrees % 360)
    return round(math.cos(radians), 9), round(math.sin(radians), 9)


class Pose(NamedTuple):
    x: float
    y: float
    heading: int
    """Degrees anticlockwise from the x axis."""

    def point(self, ahead: float = 0, left: float = 0) -> XY:
        cos, sin = unit(self.heading)
        return (
            round(self.x + ahead * cos - left * sin, PLACES),
            round(self.y + ahead * sin + left * cos, PLACES),
        )

    def bent(self, angle: int, radius: float) -> "Pose":
        """The end of an arc from here, to the left if the angle is positive."""
        side = math.copysign(radius, angle)
        pivot = Pose(*self.point(left=side), self.heading + angle)
        return Pose(*pivot.point(left=-side), pivot.heading)

    def corners(self, length: float, width: float) -> list[XY]:
        """Those of a rectangle centred here."""
        signs = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
        return [self.point(ahead * length / 2, left * width / 2) for ahead, left in signs]


class Station(NamedTuple):
    """A cross-section of the track."""

    pose: Pose
    width: float
    piece: int
    """The index of the piece that leads up to it; -1 at the start line."""


def lay(track: KesselTrack) -> list[Station]:
    stations = [Station(Pose(0, 0, 0), track.width, -1)]
    for index, piece in enumerate(track.pieces):
        if not isinstance(piece, KesselObstacle):
            sections = _sections(piece, stations[-1].pose, track.width)
            stations += [Station(pose, width, index) for pose, width in sections]
    return stations


def _sections(piece: Stretch, start: Pose, width: float) -> Iterator[tuple[Pose, float]]:
    if isinstance(piece, KesselBend):
        sign = 1 if piece.direction == "left" else -1
        for angle in range(BEND_STEP, piece.angle + 1, BEND_STEP):
            yield start.bent(sign * angle, piece.radius), width
        return
    if isinstance(piece, KesselNarrows):
        for share in (0.25, 0.75):
            yield Pose(*start.point(piece.length * share), start.heading), piece.width
    yield Pose(*start.point(piece.length), start.heading), width


def joined(stations: list[Station]) -> list[Station]:
    """Bring the end of a nearly closed line onto its start, sharing the gap among all stations."""
    end, last = stations[-1].pose, len(stations) - 1
    return [
        station._replace(
            pose=station.pose._replace(
                x=round(station.pose.x - end.x * index / last, PLACES),
                y=round(station.pose.y - end.y * index / last, PLACES),
            )
        )
        for index, station in enumerate(stations)
    ]
