from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of
from armybuilder.rules.profiles import exhausted_at, tireless_below
from armybuilder.web.waiting import is_asking, reload_unless_seen
from armybuilder.wording.sheet import sheet_of
from armybuilder.wording.terms import unit_reminders

from .. import bouts, table
from ..encounters.views.play import battles_corner
from ..models import State
from ..shapes import battle_shape


@require_safe
def battle(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    bout, viewer = bouts.find_battle(user_of(request), battle_id)
    shape, corner = battle_shape(bout, viewer), battles_corner(bout, viewer)
    seen = digest(shape.model_dump_json(), [(one.id, one.accepted) for one in corner["encounters"]] if corner else None)
    if is_asking(request):
        return reload_unless_seen(request, seen)
    rosters = [(current, bouts.visible_roster(viewer, bout, current)) for current in bout.armies]
    own = [current for current in bout.armies if viewer.owns(current)]
    circle = bout.battle.circle
    running = not (circle and circle.ended)
    coming = bout.battle.state in (State.PLANNED, State.STARTED)
    context = {
        "battle": shape,
        "title": bouts.title_of(bout),
        "campaign": circle,
        "corner": corner,
        # A reload would drop the fighters that a referee has picked.
        "seen": seen if own and running and coming and not (corner and corner["sides"]) else "",
        "organiser": viewer.organiser and running,
        "own": own if running else [],
        "unsubmitted": [current for current in bout.armies if not current.army.submitted],
        "has_reported": any(current.army.pk in bout.claims for current in own),
        "waits_to_start": bout.battle.state == State.PLANNED and any(c.army.pk in bout.ready for c in own),
        "can_be_ready": all(c.army.submitted for c in own) and any(c.army.pk not in bout.ready for c in own),
        "rosters": [(c.army.pk, roster.seal, sheet_of(roster.army, roster.report)) for c, roster in rosters if roster],
    }
    return render(request, "battles/battle.html", context)


@require_safe
def table_view(request: HttpRequest, battle_id: UUID, army_id: UUID) -> HttpResponse:
    bout, current, roster = table.find_table(user_of(request), battle_id, army_id)
    army, sheet = roster.army, sheet_of(roster.army, roster.report)
    state = table.table_of(bout, current, army)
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
        "battle": bout.battle,
        "title": bouts.title_of(bout),
        "army_id": army_id,
        "sheet": sheet,
        "units": units,
        "staff": [row for row in sheet["characters"] if f"fell:{row['character'].id}" in state.counters],
        "exhausted_at": exhausted_at(army),
        "state": state.model_dump_json(),
    }
    return render(request, "battles/table.html", context)
