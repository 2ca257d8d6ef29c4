from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "armybuilder.notices"

    def ready(self) -> None:
        from . import signals  # noqa: F401
