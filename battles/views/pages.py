from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.armies.views.printing import sheet_of

from .. import bouts
from ..shapes import battle_shape


@require_safe
def battle(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    bout, viewer = bouts.find_battle(user_of(request), battle_id)
    rosters = [(current, bouts.visible_roster(viewer, bout, current)) for current in bout.armies]
    own = [current for current in bout.armies if viewer.owns(current)]
    circle = bout.battle.circle
    running = not (circle and circle.ended)
    context = {
        "battle": battle_shape(bout, viewer),
        "title": bouts.title_of(bout),
        "campaign": circle,
        "organiser": viewer.organiser and running,
        "own": own if running else [],
        "can_be_ready": all(c.army.submitted for c in own) and any(c.army.pk not in bout.ready for c in own),
        "rosters": [(c.army.pk, roster.seal, sheet_of(roster.army, roster.report)) for c, roster in rosters if roster],
    }
    return render(request, "battles/battle.html", context)
