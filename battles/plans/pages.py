"""A player's own plan, and a battle's plans side by side."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.formats.json_file import load_json
from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.views import idempotency
from armybuilder.web import waiting
from armybuilder.wording.scenarios import ROLE_NAMES, YOUR_ROLE, terms_lines

from .. import battle_states, sight
from ..models import UNFINISHED, ScoutingDie
from ..views.pages import stamp_of
from . import drafting
from .drawing import commander_name, draw, general_name
from .papers import printable_plans
from .plan_states import PlanState, as_reader, plans_in
from .rules.checks import command_penalty
from .rules.edits import PlanEdit
from .schemas import PlanShape, serialize_plan
from .wording import STATUSES, step_message


def _commanders(plan_state: PlanState, plan: PlanShape) -> list[tuple[str, str, bool, bool]]:
    army = plan_state.army
    options = [("", general_name(army), plan.commander is None, False)]
    for character in army.characters:
        chosen = character.id == plan.commander
        if chosen or command_penalty(army, character) is not None:
            in_camp = character.id in plan.camp_characters
            options.append((character.id, commander_name(army, character), chosen, in_camp and not chosen))
    return options


def _units_to_lead(plan_state: PlanState, plan: PlanShape) -> list[tuple[object, str, bool, bool]]:
    options: list[tuple[object, str, bool, bool]] = [("", "—", plan.general_leads is None, False)]
    for unit in plan_state.army.units:
        chosen = unit.number == plan.general_leads
        options.append((unit.number, unit.tag, chosen, plan.placing_of(unit).place == "camp" and not chosen))
    return options


def _own_context(plan_state: PlanState, viewer: Viewer) -> dict[str, Any]:
    battle_state, army_state = plan_state.battle_state, plan_state.army_state
    battle = battle_state.battle
    plan = serialize_plan(plan_state, viewer, proposed=plan_state.is_open)
    unfixed = plan_state.is_open and plan.status == "draft"
    return {
        "battle": battle,
        "title": battle_states.name_of(battle_state),
        "role": YOUR_ROLE[battle.role_of(plan_state.row.side)],
        "terms": terms_lines(battle_state.terms_for(army_state), plan_state.army.rules),
        "look": army_state.look,
        "address": (battle_state.id, army_state.id),
        "here": reverse("plan", args=[battle_state.id, army_state.id]),
        "plan": plan,
        "drawn": draw(plan_state, plan),
        "commanders": _commanders(plan_state, plan),
        "units_to_lead": _units_to_lead(plan_state, plan),
        "is_open": plan_state.is_open,
        "unfixed": unfixed,
        "has_last": unfixed and drafting.last_plan(plan_state) is not None,
        "step": plan_state.step,
        "message": step_message(plan_state.step, plan_state.camp_only) if plan_state.step else "",
    }


@require_safe
def own_plan(request: HttpRequest, battle_id: UUID, army_id: UUID) -> HttpResponse:
    stamp = stamp_of(request, battle_id)
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    plan_state, viewer = as_reader(user_of(request), battle_id, army_id)
    if not viewer.owns(plan_state.army_state):
        return redirect("plans", battle_id)
    battle = plan_state.battle_state.battle
    seen = digest(battle.state, battle.scenario_id, battle.attacker, plan_state.asked, plan_state.step)
    if waiting.is_asking(request):
        return waiting.reload_unless_seen(request, stamp, seen)
    context = _own_context(plan_state, viewer)
    if plan_state.is_open:
        context["seen"] = waiting.seen(stamp, seen)
    return render(request, "plans/own.html", context)


@require_POST
def edit(request: HttpRequest, battle_id: UUID, army_id: UUID) -> HttpResponse:
    """Answers with the plan as it is now. Without an `edit`, that is all."""
    user = user_of(request)
    drafting.as_player(user, battle_id, army_id, lock=False)
    if text := request.POST.get("edit"):
        change = read(PlanEdit, load_json(text.encode(), limits.FILE_BYTES))
        key = request.POST.get("idempotency_key", "")
        with suppress(idempotency.Repeated), idempotency.claim(user.pk, key, (request.path, text)):
            drafting.edit(user, battle_id, army_id, change)
    return render(request, "plans/editor.html", _own_context(*as_reader(user, battle_id, army_id)))


def _card(plan_state: PlanState, viewer: Viewer, has_die: bool) -> dict[str, Any]:
    battle_state, army_state = plan_state.battle_state, plan_state.army_state
    battle, own = battle_state.battle, viewer.owns(army_state)
    organising = viewer.organiser and battle.circle_id is not None and plan_state.is_open
    card: dict[str, Any] = {
        "army": army_state,
        "address": (battle_state.id, army_state.id),
        "role": ROLE_NAMES[battle.role_of(plan_state.row.side)] if battle.scenario else "",
        "status": STATUSES[plan_state.status],
        "own": own,
        "step": plan_state.step if organising and not own else None,
        "takes_die": organising and plan_state.step and not plan_state.camp_only and not has_die,
        "can_open": viewer.organiser and battle.state in UNFINISHED,
    }
    if sight.sees_plan(viewer, battle_state, army_state):
        card["plan"] = serialize_plan(plan_state, viewer)
        card["drawn"] = draw(plan_state, card["plan"])
    return card


@require_safe
def all_plans(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    stamp = stamp_of(request, battle_id)
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    battle_state, viewer = battle_states.find_battle(user_of(request), battle_id)
    battle, plan_states = battle_state.battle, plans_in(battle_state)
    seen = digest(battle.state, [plan_state.status for plan_state in plan_states])
    if waiting.is_asking(request):
        return waiting.reload_unless_seen(request, stamp, seen)
    dice = set(
        ScoutingDie.objects.filter(army__in=[one.id for one in battle_state.armies]).values_list("army", "roster")
    )
    cards = []
    for plan_state in plan_states:
        army_state = plan_state.army_state
        cards.append(_card(plan_state, viewer, has_die=(army_state.id, army_state.battle) in dice))
    context = {
        "battle": battle,
        "title": battle_states.name_of(battle_state),
        "cards": cards,
        "printable": bool(printable_plans(battle_state, viewer)),
        "seen": waiting.seen(stamp, seen) if battle.state in UNFINISHED else "",
    }
    return render(request, "plans/all.html", context)
