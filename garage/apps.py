from django.apps import AppConfig

from core.refusals import PARAM_NAMES
from garage.heat.names import card_name


class GarageConfig(AppConfig):
    name = "garage"

    def ready(self) -> None:
        PARAM_NAMES["card"] = card_name
