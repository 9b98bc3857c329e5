from races.models.courses import Course
from races.models.log import Action, Event
from races.models.races import Race, Seat

__all__ = ["Action", "Course", "Event", "Race", "Seat"]
