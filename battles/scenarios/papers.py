"""Scenarios for a round's PDF."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from armybuilder.formats import pdf
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.scenarios import ROLES
from armybuilder.web.markdown import markdown_blocks
from armybuilder.wording.scenarios import ROLE_NAMES, terms_lines

from ..battle_states import BattleState, names
from ..models import ScenarioVersion
from .house import HOUSE


def _briefing(version: ScenarioVersion, rules: RuleSet) -> dict[str, Any]:
    scenario, terms = version.scenario, []
    for role in ROLES:
        if lines := terms_lines(scenario.terms_of(role), rules):
            terms.append((ROLE_NAMES[role], " · ".join(lines)))
    return {
        "name": scenario.name,
        "picture": pdf.picture_of(bytes(version.picture.content)) if version.picture else None,
        "briefing": markdown_blocks(version.briefing),
        "terms": terms,
        "columns": [_("Objective"), _("Whose"), _("Victory points")],
        "objectives": [(one.text, ROLE_NAMES[one.side], str(one.points)) for one in scenario.objectives],
        "battles": [],
    }


def briefings(battle_states: Iterable[BattleState], rules: RuleSet) -> list[dict[str, Any]]:
    """One for all the battles that share it."""
    found: dict[object, dict[str, Any]] = {}
    for battle_state in battle_states:
        version, attacker = battle_state.battle.scenario, battle_state.battle.attacker or 0
        if not version:
            continue
        # Each battle may have its own copy of a house scenario.
        same = version.key if version.key in HOUSE else version.pk
        if same not in found:
            found[same] = _briefing(version, rules)
        one, other = names(battle_state.sides[attacker]), names(battle_state.sides[1 - attacker])
        found[same]["battles"].append(_("{one} attacks {other}").format(one=one, other=other))
    return list(found.values())
