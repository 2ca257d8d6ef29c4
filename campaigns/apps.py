from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from armybuilder.armies import outlooks
        from battles.signals import battle_ended

        from .outlooks import find_outlooks
        from .war.claims import after_a_battle

        outlooks.find = find_outlooks
        battle_ended.connect(after_a_battle)
