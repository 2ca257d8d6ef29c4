from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.rules.army import blank_army
from armybuilder.wording.rulebook import rulebook
from armybuilder.wording.rulings import departures
from armybuilder.wording.terms import army_name

from .. import access


@login_not_required
@require_safe
def standard_rules(request: HttpRequest) -> HttpResponse:
    return render(request, "armies/rules.html", {"chapters": rulebook(blank_army())})


@require_safe
def army_rules(request: HttpRequest, army_id: UUID) -> HttpResponse:
    draft = access.read_army(user_of(request), army_id).draft
    army = {"url": reverse("army", args=[army_id]), "name": army_name(draft), "departures": departures(draft)}
    return render(request, "armies/rules.html", {"chapters": rulebook(draft), "army": army})
