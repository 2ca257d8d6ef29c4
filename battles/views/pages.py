from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of
from armybuilder.rules.profiles import exhausted_at, tireless_below
from armybuilder.web import waiting
from armybuilder.wording.sheet import sheet_of
from armybuilder.wording.terms import unit_reminders

from .. import battle_states, table
from ..encounters.views.play import battles_corner
from ..models import Side, State
from ..schemas import serialize_battle
from .buttons import battle_buttons


@require_safe
def battle(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    # A friendly battle has no circle, and so no stamp.
    sides = Side.objects.filter(battle=battle_id, battle__circle__isnull=False).order_by("pk")
    stamp = waiting.stamp_of(request, sides.values_list("battle__circle__stamp", "army__submitted"))
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    battle_state, viewer = battle_states.find_battle(user_of(request), battle_id)
    shape, corner = serialize_battle(battle_state, viewer), battles_corner(battle_state, viewer)
    seen = digest(shape.model_dump_json(), [(one.id, one.accepted) for one in corner["encounters"]] if corner else None)
    if waiting.is_asking(request):
        return waiting.reload_unless_seen(request, stamp, seen)
    rosters = [
        (army_state, battle_states.visible_roster(viewer, battle_state, army_state))
        for army_state in battle_state.armies
    ]
    own = [army_state for army_state in battle_state.armies if viewer.owns(army_state)]
    circle = battle_state.battle.circle
    running = not (circle and circle.ended)
    coming = battle_state.battle.state in (State.PLANNED, State.STARTED)
    expected = battle_state.battle.state == State.PLANNED and not battle_state.dropped_out
    context = {
        "battle": shape,
        "title": battle_states.title_of(battle_state),
        "campaign": circle,
        "corner": corner,
        # A reload would drop the fighters that a referee has picked.
        "seen": waiting.seen(stamp, seen) if own and running and coming and not (corner and corner["sides"]) else "",
        "organiser": viewer.organiser and running,
        "buttons": battle_buttons(battle_state, viewer),
        "has_reported": any(army_state.id in battle_state.claims for army_state in own),
        "waits_to_start": expected and any(army_state.id in battle_state.ready for army_state in own),
        "rosters": [
            (c.id, roster.seal, sheet_of(roster.army, roster.report, c.byline)) for c, roster in rosters if roster
        ],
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
        "units": units,
        "staff": [row for row in sheet["characters"] if f"fell:{row['character'].id}" in state.counters],
        "exhausted_at": exhausted_at(army),
        "state": state.model_dump_json(),
    }
    return render(request, "battles/table.html", context)
