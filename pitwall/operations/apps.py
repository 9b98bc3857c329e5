from django.apps import AppConfig
from django.core.checks import register

from pitwall.operations.checks import check_deployment


class OperationsConfig(AppConfig):
    name = "pitwall.operations"

    def ready(self) -> None:
        register(check_deployment, "deployment", deploy=True)
