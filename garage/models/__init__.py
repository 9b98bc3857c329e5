from garage.models.inspections import Inspection, Registration
from garage.models.kits import Kit
from garage.models.prices import PriceList, Prices, SeasonOptions
from garage.models.vehicles import Build, Photo, Vehicle

__all__ = [
    "Build",
    "Inspection",
    "Kit",
    "Photo",
    "PriceList",
    "Prices",
    "Registration",
    "SeasonOptions",
    "Vehicle",
]
