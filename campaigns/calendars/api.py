from django.http import HttpResponse
from django.urls import path, reverse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.addresses import full_url
from armybuilder.web.api import answer, described

from . import links


class CalendarAddress(Value):
    url: str | None = Field(description="It needs no sign-in, and gives times in UTC.")


def _address(request: Request, token: str | None) -> HttpResponse:
    url = full_url(request, reverse("calendar_feed", args=[token])) if token else None
    return answer(CalendarAddress(url=url), 200, {"Cache-Control": "no-store"})


class OwnCalendar(Endpoint):
    @described("read_calendar", "Your calendar's private address", gives={200: CalendarAddress})
    def get(self, request: Request) -> HttpResponse:
        return _address(request, links.token_of(self.user))

    @described("renew_calendar", "Make a new one, in this request's language", gives={200: CalendarAddress})
    def post(self, request: Request) -> HttpResponse:
        return _address(request, links.renew(self.user))

    @described("revoke_calendar", "Revoke it", gives={204: None})
    def delete(self, request: Request) -> HttpResponse:
        links.revoke(self.user)
        return HttpResponse(status=204)


urlpatterns = [path("accounts/me/calendar/", OwnCalendar.as_view(), name="calendar")]
