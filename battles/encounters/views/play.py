"""An encounter's own page, and its forecast."""

import json
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts import throttling
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import Unreadable
from armybuilder.web.waiting import is_asking, reload_unless_seen
from armybuilder.wording.terms import points

from ... import battle_states, results
from ...battle_states import BattleState
from ...models import State
from .. import outcomes, starting, steps
from ..encounter_states import EncounterState, find_encounter
from ..forms.fields import facts
from ..forms.setting_up import fighter_choices
from ..schemas import EncounterShape, serialize_encounter, summaries, summary_of
from ..wording import percent
from .buttons import encounter_buttons

_ROUGH_MARGIN = 0.1


def battles_corner(battle_state: BattleState, viewer: Viewer) -> dict[str, Any] | None:
    """What a battle's page shows of the referee's table."""
    if not (circle := battle_state.battle.circle) or not circle.system:
        return None
    can_start = viewer.organiser and not circle.ended and battle_state.battle.state == State.STARTED
    unseen = [
        army_state
        for army_state in battle_state.armies
        if can_start and not battle_states.sees_roster(viewer, battle_state, army_state)
    ]
    sides = [
        (battle_states.names(armies), fighter_choices(starting.on_the_field(battle_state, side)))
        for side, armies in enumerate(battle_state.sides if can_start and not unseen else ())
    ]
    return {
        "encounters": summaries(starting.encounters_of(battle_state), viewer, battle_state),
        "system": circle.system,
        "sides": sides,
        "unseen": unseen,
    }


def _proposed(encounter_state: EncounterState, shape: EncounterShape) -> list[dict[str, Any]]:
    if not (encounter_state.battle_state and shape.ending and (proposal := shape.ending.proposal)):
        return []
    return [
        {
            "name": army_state.name,
            "units": [
                (unit.tag, lost)
                for unit in results.roster_of(encounter_state.battle_state, army_state).units
                if (lost := losses.get(str(unit.number)))
            ],
        }
        for army_state in encounter_state.battle_state.armies
        if (losses := proposal.losses[army_state.id])
    ]


@require_safe
def encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter_state = find_encounter(user_of(request), encounter_id)
    if is_asking(request):
        return reload_unless_seen(request, str(encounter_state.encounter.version))
    try:
        shape = serialize_encounter(encounter_state, request.GET)
    except Unreadable:
        # A choice from before the last step.
        shape = serialize_encounter(encounter_state, {})
    offers = [
        {
            "action": json.dumps(o.action),
            "label": o.label,
            "rare": o.rare,
            "chance": "" if o.chance is None else percent(o.chance),
        }
        for o in shape.offers
    ]
    standing, engine = [step for step in shape.steps if not step.undone], encounter_state.standing
    context = {
        "encounter": shape,
        "battle": encounter_state.battle_state and encounter_state.battle_state.battle,
        "offers": [offer for offer in offers if not offer["rare"]],
        "rare_offers": [offer for offer in offers if offer["rare"]],
        "last": standing[-1] if standing else None,
        "in_charge": shape.referee and shape.open,
        "buttons": encounter_buttons(encounter_state, shape),
        "wounds_last": bool(encounter_state.system.upkeep),
        "dead": [encounter_state.voice.fighters[who] for who in shape.ending.dead] if shape.ending else [],
        "losses": _proposed(encounter_state, shape),
        "conditions": [] if encounter_state.hidden_armies else list(facts(encounter_state.voice, engine.conditions)),
        "most_modifier": steps.MOST_MODIFIER,
        "at_the_table": "table" in request.GET,
    }
    return render(request, "referee/encounter.html", context)


@require_safe
def forecast(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter_state = find_encounter(user_of(request), encounter_id)
    throttling.spend(request, throttling.FORECASTS)
    found, voice = outcomes.foresee(encounter_state), encounter_state.voice
    losses = [percent(lost / 100) for lost in found.percent_lost] or ["", ""]
    context = {
        "encounter": summary_of(encounter_state),
        "sides": list(zip(voice.sides, map(percent, found.wins), losses, strict=True)),
        "draws": percent(found.draws),
        "deaths": list(zip(voice.fighters, map(percent, found.deaths), strict=True)),
        "runs": found.runs,
        "rough": found.margin > _ROUGH_MARGIN,
        "margin": points(round(100 * found.margin, 1)),
    }
    return render(request, "referee/forecast.html", context)
