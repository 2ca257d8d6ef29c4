from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from armybuilder.armies import coming_battles

        from .scenarios.coming import find_coming_battles

        coming_battles.find = find_coming_battles
