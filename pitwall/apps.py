from importlib import import_module

from django.apps import AppConfig


class PitwallConfig(AppConfig):
    name = "pitwall"

    def ready(self) -> None:
        import_module("pitwall.celery")  # Makes it the app that every shared task belongs to.
