from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import throttling
from armybuilder.accounts.services import user_of
from armybuilder.armies.services import Switch
from armybuilder.views.forms import SwitchForm
from armybuilder.views.pages import ButtonView
from armybuilder.web.addresses import site_url

from . import links
from .feed import calendar_of


@require_safe
@never_cache
def calendar_page(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/calendar.html", {"token": links.token_of(user_of(request))})


class SwitchCalendarView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        if not form.data_for(Switch).on:
            links.revoke(self.user)
        elif not links.token_of(self.user):
            # A stale page must not replace an address that is in use.
            links.renew(self.user)
        return super().form_valid(form)


@login_not_required
@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    throttling.spend(request, throttling.CALENDARS)
    link = links.find_link(token)
    with translation.override(link.language):
        content = calendar_of(link.user, site_url(request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
