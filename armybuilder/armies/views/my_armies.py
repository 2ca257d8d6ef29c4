"""My armies: finding, starting, copying, sharing, archiving and deleting them."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views import View
from django.views.decorators.http import require_safe

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of, user_or_new_guest
from armybuilder.rules.edits.base import require_known
from armybuilder.rules.ruleset import RuleSet, offered, standard
from armybuilder.views.forms import ButtonForm, SwitchForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, next_url
from armybuilder.wording.rulings import departures
from armybuilder.wording.sheet import clan_card
from armybuilder.wording.terms import army_name

from .. import access, services
from ..forms import ShelfForm
from ..models import Army, Shelf
from ..storage import ArmyState, load

ARMIES_PER_PAGE = 25


def clan_cards(rules: RuleSet) -> list[dict[str, Any]]:
    return [clan_card(clan) for clan in offered(rules.clans)]


def army_card(army_state: ArmyState) -> dict[str, Any]:
    army, draft = army_state.army, army_state.draft
    return {
        "id": army.pk,
        "name": army_name(draft),
        "clan": draft.clan_rules,
        "look": army_state.look,
        "report": army_state.report,
        "campaign": army.circle,
        "departures": departures(draft),
        "updated": army.updated,
    }


@login_not_required
@require_safe
def my_armies(request: HttpRequest) -> HttpResponse:
    shelves = {
        Shelf.ACTIVE.value: pgettext("armies", "In use"),
        Shelf.ARCHIVED.value: pgettext("armies", "Archived"),
        Shelf.DELETED.value: pgettext("armies", "Deleted"),
    }
    shelf, search = request.GET.get("shelf", Shelf.ACTIVE.value), request.GET.get("q", "")
    require_known("shelf", shelf, shelves)
    armies = access.my_armies(request.user, shelf, search) if isinstance(request.user, User) else Army.objects.none()
    page = Paginator(armies, ARMIES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "armies": [army_card(army_state) for army_state in load(cast(QuerySet[Army], page.object_list))],
        "page": page,
        "shelf": shelf,
        "shelves": shelves,
        "search": search,
        "just_moved": _just_moved(request),
    }
    searching = getattr(request, "htmx", None)
    return render(request, "armies/my_armies.html#results" if searching else "armies/my_armies.html", context)


def _just_moved(request: HttpRequest) -> dict[str, Any] | None:
    """The army that the last tap archived or deleted, to offer the way back."""
    if not (army_id := request.session.pop("just_moved", None)):
        return None
    army_state = access.read_army(user_of(request), UUID(army_id), deleted_too=True)
    text = _("“{name}” is deleted.") if army_state.army.shelf == Shelf.DELETED else _("“{name}” is archived.")
    return {"id": army_id, "message": text.format(name=army_name(army_state.draft))}


@method_decorator(login_not_required, name="dispatch")
class StartArmyView(View):
    def post(self, request: HttpRequest) -> HttpResponse:
        clan = request.POST.get("clan", "")
        require_known("clan", clan, standard().clan)
        user = user_or_new_guest(request)
        return submit_once(request, lambda: redirect("army", services.start(user, clan).id))


class DuplicateView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        copy = services.duplicate(self.user, self.kwargs["army_id"])
        messages.success(self.request, _("This is the copy. The original stays as it was."))
        return redirect("army", copy.id)


class ShelveView(ButtonView):
    form_class = ShelfForm

    def form_valid(self, form: ShelfForm) -> HttpResponse:
        army_state = services.shelve(self.user, self.kwargs["army_id"], form.cleaned_data["shelf"])
        if army_state.army.shelf == Shelf.ACTIVE:
            messages.success(self.request, _("“{name}” is back among your armies.").format(name=army_state.name))
            return redirect("armies")
        self.request.session["just_moved"] = str(army_state.id)
        return redirect(next_url(self.request, "armies"))


class ShareView(ButtonView):
    form_class = SwitchForm

    def form_valid(self, form: SwitchForm) -> HttpResponse:
        services.share(self.user, self.kwargs["army_id"], form.data_for(services.Switch))
        return super().form_valid(form)
