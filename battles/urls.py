from django.urls import include, path, reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.views.pages import tap

from . import services
from .models import Battle
from .views import forms, pages


def _home_of(battle: Battle) -> str:
    return reverse("campaign", args=[battle.circle_id]) if battle.circle_id else reverse("campaigns")


_OF_BATTLE = [
    path("", pages.battle, name="battle"),
    path("table/<uuid:army_id>/", pages.table_view, name="table"),
    path("start/", tap(services.start, services.Start), name="start_battle"),
    path("result/", forms.Report.as_view(), name="report_result"),
    path("record/", forms.Record.as_view(), name="record_battle"),
    path("forfeit/", forms.Forfeit.as_view(), name="forfeit"),
    path("details/", forms.Details.as_view(), name="describe_battle"),
    path("call-off/", tap(services.call_off, done=_("The battle is called off."), to=_home_of), name="call_off"),
]


urlpatterns = [
    path("battles/<uuid:battle_id>/", include(_OF_BATTLE)),
    path(
        "armies/<uuid:army_id>/challenge/",
        tap(services.challenge, to=lambda battle: reverse("battle", args=[battle.pk])),
        name="challenge",
    ),
    path("challenge/<slug:token>/", forms.Accept.as_view(), name="accept_challenge"),
]
