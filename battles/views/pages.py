from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.seals import Roster, roster_numbered
from armybuilder.armies.storage import ArmyState
from armybuilder.pictures.api import serialize_photo
from armybuilder.pictures.services import listed
from armybuilder.rules.profiles import exhausted_at, tireless_below
from armybuilder.web import waiting
from armybuilder.wording.sheet import sheet_of
from armybuilder.wording.terms import unit_reminders

from .. import battle_states, sight, table
from ..battle_states import BattleState
from ..encounters.views.play import referee_panel
from ..models import UNFINISHED, Side
from ..plans.drawing import table_groups
from ..plans.plan_states import PlanState
from ..reports import serialize_reports
from ..scenarios.views import briefing_of
from ..schemas import serialize_battle
from .buttons import battle_buttons, next_step
from .times import proposals


def stamp_of(request: HttpRequest, battle_id: UUID) -> str:
    # A friendly battle has no circle, and so no stamp.
    sides = Side.objects.filter(battle=battle_id, battle__circle__isnull=False).order_by("pk")
    return waiting.stamp_of(request, sides.values_list("battle__circle__stamp", "army__submitted"))


def _roster_card(army_state: ArmyState, roster: Roster) -> dict[str, Any]:
    return {
        "army": army_state.id,
        "seal": roster.seal,
        "sheet": sheet_of(roster.army, roster.report, army_state.byline),
    }


def _rosters(battle_state: BattleState, viewer: Viewer) -> list[dict[str, Any]]:
    cards = []
    for army_state in battle_state.armies:
        if roster := sight.visible_roster(viewer, battle_state, army_state):
            cards.append(_roster_card(army_state, roster))
    return cards


def _last_revealed(battle_state: BattleState, viewer: Viewer) -> list[dict[str, Any]]:
    """For a player who prepares: what each opponent fielded last, while this battle's roster is not to be seen."""
    own_sides = {battle_state.side_of(army_state.id) for army_state in battle_state.armies_of(viewer)}
    if len(own_sides) != 1 or battle_state.battle.state not in UNFINISHED:
        return []
    cards = []
    for army_state in battle_state.armies:
        is_opponent = battle_state.side_of(army_state.id) not in own_sides
        number = min(viewer.sees_through(army_state), army_state.sealed) if battle_state.battle.circle_id else 0
        if is_opponent and number and not sight.sees_roster(viewer, battle_state, army_state):
            cards.append(_roster_card(army_state, roster_numbered(army_state, number, number)))
    return cards


def _scenario(battle_state: BattleState) -> dict[str, Any]:
    battle = battle_state.battle
    if not battle.scenario:
        return {}
    sides = [battle_states.names(side) for side in battle_state.sides]
    achieved = battle.result.objectives if battle.result else None
    return {
        "scenario": briefing_of(battle.scenario, battle_state.armies[0].draft.rules),
        "achieved": list(zip(sides, achieved, strict=True)) if achieved else [],
    }


def _story(battle_state: BattleState, viewer: Viewer, own: list[ArmyState]) -> dict[str, Any]:
    written = serialize_reports([battle_state], viewer)[battle_state.id]
    fought = battle_state.battle.has_started
    return {
        "reports": [(report, (battle_state.id, report.army)) for report in written],
        "writers": own if fought else [],
        "moderates": viewer.organiser,
        "photos": list(map(serialize_photo, listed(battle_id=battle_state.id))),
        "adds_photos": fought and (viewer.organiser or bool(own)),
    }


@require_safe
def battle(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    stamp = stamp_of(request, battle_id)
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    battle_state, viewer = battle_states.find_battle(user_of(request), battle_id)
    shape, panel = serialize_battle(battle_state, viewer), referee_panel(battle_state, viewer)
    seen = digest(shape.model_dump_json(), [(one.id, one.accepted) for one in panel["encounters"]] if panel else None)
    if waiting.is_asking(request):
        return waiting.reload_unless_seen(request, stamp, seen)
    own = battle_state.armies_of(viewer)
    circle = battle_state.battle.circle
    running = not (circle and circle.ended)
    coming = battle_state.battle.state in UNFINISHED
    context = {
        "battle": shape,
        "title": battle_states.title_of(battle_state),
        "campaign": circle,
        "panel": panel,
        # A reload would drop the fighters that a referee has picked.
        "seen": waiting.seen(stamp, seen)
        if (own or viewer.organiser) and running and coming and not (panel and panel["sides"])
        else "",
        "organiser": viewer.organiser and running,
        "buttons": battle_buttons(battle_state, viewer),
        "next_step": next_step(battle_state, own) if running else "",
        "proposals": proposals(shape) if running else [],
        "rosters": _rosters(battle_state, viewer),
        "last_revealed": _last_revealed(battle_state, viewer),
        **_scenario(battle_state),
        **_story(battle_state, viewer, own),
    }
    return render(request, "battles/battle.html", context)


@require_safe
def table_view(request: HttpRequest, battle_id: UUID, army_id: UUID) -> HttpResponse:
    battle_state, army_state, roster = table.find_table(user_of(request), battle_id, army_id)
    army, sheet = roster.army, sheet_of(roster.army, roster.report, army_state.byline)
    state = table.table_of(battle_state, army_state, army)
    if not state.open:
        return redirect("battle", battle_id)
    units = [
        {
            **row,
            "reminders": unit_reminders(army, row["unit"]),
            "shoots": f"ammunition:{row['unit'].number}" in state.counters,
            "tireless_below": tireless_below(army, row["unit"]),
        }
        for part in sheet["parts"]
        for row in part["units"]
    ]
    context = {
        "battle": battle_state.battle,
        "title": battle_states.title_of(battle_state),
        "army_id": army_id,
        "sheet": sheet,
        "has_plan": battle_state.deployed_plan(army_state) is not None,
        "groups": table_groups(PlanState(battle_state, army_state), units),
        "staff": [row for row in sheet["characters"] if f"fell:{row['character'].id}" in state.counters],
        "exhausted_at": exhausted_at(army),
        "state": state.model_dump_json(),
    }
    return render(request, "battles/table.html", context)
