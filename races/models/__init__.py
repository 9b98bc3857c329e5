from races.models.log import Action, Event
from races.models.races import Race, Seat

__all__ = ["Action", "Event", "Race", "Seat"]
