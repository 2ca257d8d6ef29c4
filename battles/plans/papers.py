"""A battle's plans on one sheet: a player's own, or every one that an organiser sees."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.armies.exports import asked_printing
from armybuilder.formats import pdf
from armybuilder.rules.looks import COLOURS
from armybuilder.rules.refusals import Refused
from armybuilder.web.downloads import download
from armybuilder.wording.scenarios import ROLE_NAMES

from .. import battle_states
from ..battle_states import BattleState
from .drawing import draw
from .plan_states import PlanState
from .schemas import serialize_plan, visible_plans
from .wording import STATUSES


def _printed(plan_state: PlanState, viewer: Viewer) -> dict[str, Any]:
    army_state, battle = plan_state.army_state, plan_state.battle_state.battle
    plan = serialize_plan(plan_state, viewer, proposed=viewer.owns(army_state) and plan_state.is_open)
    about = [army_state.byline.player, STATUSES[plan.status]]
    if battle.scenario:
        about.insert(1, ROLE_NAMES[battle.role_of(plan_state.row.side)])
    return {
        **draw(plan_state, plan),
        "about": about,
        "crest": pdf.crest_of(army_state.look),
        "colour": COLOURS[army_state.look.colour],
        "orders": plan.orders,
        "problems": [problem.message for problem in plan.problems],
    }


def printable_plans(battle_state: BattleState, viewer: Viewer) -> list[PlanState]:
    """Those that were made, and a player's own while they are still to make it."""
    printable = []
    for plan_state in visible_plans(battle_state, viewer):
        if plan_state.row.plan is not None or (viewer.owns(plan_state.army_state) and plan_state.is_open):
            printable.append(plan_state)
    return printable


def plans_pdf(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle_state, viewer = battle_states.find_battle(user_of(request), battle_id)
    battle = battle_state.battle
    plans = [_printed(plan_state, viewer) for plan_state in printable_plans(battle_state, viewer)]
    if not plans:
        raise Refused("no_plan_to_print")
    printed = {
        "campaign": battle.circle.name if battle.circle else _("A friendly battle"),
        "title": battle_states.name_of(battle_state),
        "scenario": battle.scenario.scenario.name if battle.scenario else "",
        "plans": plans,
        "words": {
            "value": _("Field value"),
            "commands": _("Commander:"),
            "orders": _("Orders"),
            "scouts": _("The scouts’ report"),
            "nothing": _("The scouts saw nothing."),
            "camp": _("Camp"),
        },
    }
    content = pdf.typeset("plans", asked_printing(request).paper, plans=printed)
    return download(content, _("Plans: {battle}").format(battle=printed["title"]), "pdf")
