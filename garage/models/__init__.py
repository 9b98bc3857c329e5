from garage.models.inspections import Inspection, Registration
from garage.models.vehicles import Photo, Vehicle

__all__ = ["Inspection", "Photo", "Registration", "Vehicle"]
