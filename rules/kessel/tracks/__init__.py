"""Tracks: the pieces that describe one, its geometry, its faults, and those that are shipped."""

from rules.kessel.tracks.checks import check_track, faults, read_track
from rules.kessel.tracks.course import GRID_PLACES, Course, course_of
from rules.kessel.tracks.line import Pose
from rules.kessel.tracks.pieces import KesselTrack
from rules.kessel.tracks.shipped import TRACKS

__all__ = [
    "GRID_PLACES",
    "TRACKS",
    "Course",
    "KesselTrack",
    "Pose",
    "check_track",
    "course_of",
    "faults",
    "read_track",
]
