from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "armybuilder.accounts"

    def ready(self) -> None:
        from . import sessions  # noqa: F401 (it connects a signal)
