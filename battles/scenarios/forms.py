"""Writing a scenario, and choosing one for a battle."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.rules.ruleset import RuleSet, offered
from armybuilder.rules.scenarios import ROLES, Objective, Role, Terms
from armybuilder.views.forms import PageForm, PointsField, name_field, notes_field
from armybuilder.wording.scenarios import ROLE_NAMES, TERRAINS, terms_lines
from armybuilder.wording.terms import label

from ..battle_states import BattleState, names
from ..models import ScenarioVersion
from . import catalogue
from .services import WrittenScenario

_BLANK_OBJECTIVES = 3


class ScenarioForm(PageForm):
    name = name_field(_("Name of the scenario"))
    briefing = notes_field(
        _("Briefing"),
        limits.REPORT,
        rows=8,
        required=False,
        help_text=_("The table, how to set up, and when it ends. Markdown works."),
    )
    terrains = forms.MultipleChoiceField(
        label=_("Terrains that it suits"), choices=TERRAINS, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, rules: RuleSet, version: ScenarioVersion | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        objectives: tuple[Objective, ...] = ()
        if version:
            scenario = version.scenario
            objectives = scenario.objectives
            self.initial = {"name": scenario.name, "briefing": version.briefing, "terrains": scenario.terrains}
        for role in ROLES:
            self._add_terms(role, version.scenario.terms_of(role) if version else Terms(), rules)
        for place in range(min(len(objectives) + _BLANK_OBJECTIVES, limits.OBJECTIVES)):
            self._add_objective(place, objectives[place] if place < len(objectives) else None)
        # Objectives move up when one is cleared, so someone else's change is never merged by place.
        self.decisions = [name for name in self.fields if name.startswith("objective-")]

    def _add_terms(self, role: Role, terms: Terms, rules: RuleSet) -> None:
        bonus = PointsField(0, label=_("Reinforcement bonus"), initial=terms.reinforcement or None, required=False)
        limit = PointsField(0, label=_("Field limit"), initial=terms.field_limit, required=False)
        self.add_group(ROLE_NAMES[role], {f"{role}-reinforcement": bonus, f"{role}-field_limit": limit})
        barred = forms.MultipleChoiceField(
            label=ROLE_NAMES[role],
            choices=[(troop.key, label(troop)) for troop in offered(rules.troops, *terms.barred)],
            initial=terms.barred,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.add_group(_("Troops that may not march"), {f"{role}-barred": barred}, folded=not terms.barred)

    def _add_objective(self, place: int, objective: Objective | None) -> None:
        fields = {
            "text": notes_field(_("What must be done"), rows=1, required=False),
            "points": forms.IntegerField(
                label=_("Victory points"), min_value=1, max_value=limits.COUNT, required=False
            ),
            "side": forms.ChoiceField(label=_("Whose"), choices=ROLE_NAMES, initial="either", required=False),
        }
        for name, value in objective or ():
            fields[name].initial = value
        title = gettext("Objective {number}").format(number=place + 1)
        named = {f"objective-{place}-{name}": field for name, field in fields.items()}
        self.add_group(title, named, folded=not objective)

    def _part(self, prefix: str) -> dict[str, Any]:
        """The fields that were filled in."""
        part = {}
        for name, value in self.cleaned_data.items():
            if name.startswith(prefix) and value not in (None, ""):
                part[name.removeprefix(prefix)] = value
        return part

    def clean(self) -> None:
        for place in range(limits.OBJECTIVES):
            objective, points = self._part(f"objective-{place}-"), f"objective-{place}-points"
            if "text" in objective and "points" not in objective and points not in self.errors:
                self.add_error(points, _("Say what it is worth, or clear its text to remove it."))

    def scenario(self) -> WrittenScenario:
        objectives = [self._part(f"objective-{place}-") for place in range(limits.OBJECTIVES)]
        terms: dict[str, Any] = {role: self._part(f"{role}-") for role in ROLES}
        return self.data_for(WrittenScenario, objectives=[one for one in objectives if "text" in one], **terms)


class PictureForm(PageForm):
    file = forms.FileField(
        label=_("A JPEG, PNG or WebP"), widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp"})
    )


def terms_by_role(version: ScenarioVersion, rules: RuleSet) -> list[str]:
    """A line for each side that has terms, or one for both if theirs are alike."""
    scenario = version.scenario
    roles: dict[str, Terms] = {"attacker": scenario.attacker, "defender": scenario.defender}
    if scenario.attacker == scenario.defender:
        roles = {"either": scenario.attacker}
    lines = []
    for role, terms in roles.items():
        if said := " · ".join(terms_lines(terms, rules)):
            lines.append(
                said if role == "either" else gettext("{item}: {choice}").format(item=ROLE_NAMES[role], choice=said)
            )
    return lines


class ChooseScenarioForm(PageForm):
    scenario = forms.TypedChoiceField(label=_("Scenario"), required=False, empty_value=None, widget=forms.RadioSelect)
    attacker = forms.TypedChoiceField(label=_("Who attacks"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, battle_state: BattleState, rules: RuleSet, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        battle = battle_state.battle
        self.initial = {"scenario": battle.scenario_key or "", "attacker": battle.attacker or 0}
        choices = [("", gettext("No scenario"))]
        ground = battle.stake_of(battle.attacker)
        for version in catalogue.all_scenarios(battle.circle_id):
            about = terms_by_role(version, rules)
            if ground and ground.terrain in version.scenario.terrains:
                about.insert(0, gettext("★ suits the terrain of {province}").format(province=ground.name))
            choices.append((version.key, " — ".join([version.scenario.name, *about])))
        self.set_choices("scenario", choices)
        self.set_choices("attacker", [(number, names(side) or "…") for number, side in enumerate(battle_state.sides)])
