"""A campaign's scenarios, their editor, and choosing one for a battle."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies import access
from armybuilder.armies.storage import ruleset_in
from armybuilder.pictures.services import read_upload
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.web.errors import not_found
from armybuilder.wording.scenarios import ROLE_NAMES, TERRAINS

from .. import battle_states
from ..models import ScenarioVersion
from ..services import BattleDetails, describe
from ..views.actions import BattleFormView
from . import catalogue, forms, services
from .schemas import serialize_scenario


def briefing_of(version: ScenarioVersion, rules: RuleSet) -> dict[str, Any]:
    """For `scenarios/briefing.html`."""
    shape = serialize_scenario(version)
    return {
        "shape": shape,
        "terms": forms.terms_by_role(version, rules),
        "terrains": [TERRAINS[terrain] for terrain in shape.terrains],
        "objectives": [(objective, ROLE_NAMES[objective.side]) for objective in shape.objectives],
    }


@require_safe
def scenarios(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    circle, viewer = access.as_circle_member(user_of(request), campaign_id)
    rules = ruleset_in(circle.rules)
    context = {
        "campaign": circle,
        "organiser": viewer.organiser and not circle.ended,
        "scenarios": [briefing_of(version, rules) for version in catalogue.all_scenarios(campaign_id)],
    }
    return render(request, "scenarios/list.html", context)


@require_safe
def scenario(request: HttpRequest, campaign_id: UUID, scenario_id: str) -> HttpResponse:
    circle, viewer = access.as_circle_member(user_of(request), campaign_id)
    version = catalogue.find_scenario(campaign_id, scenario_id)
    if not version:
        raise not_found()
    context = {
        "campaign": circle,
        "organiser": viewer.organiser and not circle.ended,
        "address": (campaign_id, scenario_id),
        "scenario": briefing_of(version, ruleset_in(circle.rules)),
    }
    return render(request, "scenarios/scenario.html", context)


class NewScenarioView(FormPageView):
    """With `?copy=`, it starts as that scenario."""

    form_class = forms.ScenarioForm
    title = _("New scenario")
    button = _("Save")

    def load(self, campaign_id: UUID) -> None:
        circle, _viewer = access.as_circle_organiser(self.user, campaign_id, lock=False)
        original = catalogue.find_scenario(campaign_id, self.request.GET.get("copy", "").replace("\0", ""))
        self.form_kwargs = {"rules": ruleset_in(circle.rules), "version": original, "merge": False}
        self.back_label = gettext("Scenarios")
        self.back_url = reverse("scenarios", args=[campaign_id])

    def form_valid(self, form: forms.ScenarioForm) -> HttpResponse:
        version = services.create(self.user, self.kwargs["campaign_id"], form.scenario())
        return redirect("scenario", version.circle_id, version.key)


class ScenarioFormView(FormPageView):
    def load(self, campaign_id: UUID, scenario_id: str) -> None:
        self.circle, _viewer, self.version = services.as_editor(self.user, campaign_id, scenario_id, lock=False)
        self.back_label = self.version.scenario.name
        self.back_url = reverse("scenario", args=[campaign_id, scenario_id])


class EditScenarioView(ScenarioFormView):
    form_class = forms.ScenarioForm
    title = _("Edit the scenario")
    button = _("Save")
    intro = _("Battles that have not started follow the change. Those that have keep the scenario as it was.")

    def load(self, campaign_id: UUID, scenario_id: str) -> None:
        super().load(campaign_id, scenario_id)
        self.guarded_by = [self.circle]
        self.form_kwargs = {"rules": ruleset_in(self.circle.rules), "version": self.version}

    def form_valid(self, form: forms.ScenarioForm) -> HttpResponse:
        services.replace(self.user, self.circle.pk, self.version.key, form.scenario())
        return super().form_valid(form)


class PictureView(ScenarioFormView):
    form_class = forms.PictureForm
    title = _("The scenario’s picture")
    button = _("Save")
    intro = _("A sketch of the table, or a photo. It is scaled down, and loses the record of where it was taken.")
    # Scaling is slow, and must not hold the database.
    acts_once = False

    def form_valid(self, form: forms.PictureForm) -> HttpResponse:
        scaled = read_upload(form.cleaned_data["file"])

        def respond() -> HttpResponse:
            services.set_picture(self.user, self.circle.pk, self.version.key, scaled)
            return redirect(self.back_url)

        return submit_once(self.request, respond)


class RemovePictureView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        services.remove_pictures(self.user, self.kwargs["campaign_id"], self.kwargs["scenario_id"])
        return super().form_valid(form)


class RemoveScenarioView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        services.remove(self.user, self.kwargs["campaign_id"], self.kwargs["scenario_id"])
        return redirect("scenarios", self.kwargs["campaign_id"])


class ChooseScenarioView(BattleFormView):
    form_class = forms.ChooseScenarioForm
    title = _("Choose the scenario")
    button = _("Save")

    def load(self, battle_id: UUID) -> None:
        self.set_battle(*battle_states.as_participant(self.user, battle_id, lock=False))
        circle = self.battle_state.battle.circle
        if circle:
            self.viewer.require_organiser()
        else:
            self.intro = _("A friendly battle grants nothing, so a scenario’s bonus raises no limit here.")
        rules = ruleset_in(circle.rules) if circle else standard()
        self.form_kwargs = {"battle_state": self.battle_state, "rules": rules}

    def form_valid(self, form: forms.ChooseScenarioForm) -> HttpResponse:
        has_attacker = form.cleaned_data["scenario"] or self.battle_state.battle.stakes
        chosen = form.data_for(BattleDetails) if has_attacker else BattleDetails(scenario=None)
        describe(self.user, self.battle_state.id, chosen)
        return super().form_valid(form)
