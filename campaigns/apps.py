from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from armybuilder.armies import outlooks

        from .outlooks import find_outlooks

        outlooks.find = find_outlooks
