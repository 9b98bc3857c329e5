from races.models.circuits import Circuit
from races.models.courses import Course
from races.models.log import Action, Event
from races.models.races import Race, Seat
from races.models.reports import Report

__all__ = ["Action", "Circuit", "Course", "Event", "Race", "Report", "Seat"]
