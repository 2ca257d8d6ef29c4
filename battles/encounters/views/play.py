"""An encounter's own page, and its forecast."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from armybuilder.accounts import throttling
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import Unreadable
from armybuilder.web import waiting
from armybuilder.wording.terms import points

from ... import battle_states, results, sight
from ...battle_states import BattleState
from ...models import Encounter, State
from .. import outcomes, starting, steps
from ..encounter_states import EncounterState, find_encounter
from ..forms.fields import facts
from ..forms.setting_up import fighter_choices
from ..schemas import EncounterShape, serialize_encounter, summaries, summary_of
from ..wording import ReportLine, percent
from .buttons import encounter_buttons, fighters_actions

_ROUGH_MARGIN = 0.1
_LINES_OF_A_STEP = 8


def referee_panel(battle_state: BattleState, viewer: Viewer) -> dict[str, Any] | None:
    """What a battle's page shows of the referee's table."""
    if not (circle := battle_state.battle.circle) or not circle.system:
        return None
    unseen, sides = [], []
    if viewer.organiser and not circle.ended and battle_state.battle.state == State.STARTED:
        for army_state in battle_state.armies:
            if not sight.sees_field(viewer, battle_state, army_state):
                unseen.append(army_state)
        if not unseen:
            sides = [_duellists(battle_state, side) for side in (0, 1)]
    return {
        "encounters": summaries(starting.encounters_of(battle_state), viewer, battle_state),
        "system": circle.system,
        "sides": sides,
        "unseen": unseen,
    }


def _duellists(battle_state: BattleState, side: int) -> dict[str, Any]:
    fit, unfit = starting.fit_and_unfit(battle_state, side)
    return {
        "name": battle_states.names(battle_state.sides[side]),
        "choices": fighter_choices(fit),
        "unfit": [person.shown_name for person in unfit],
    }


def _proposed_losses(encounter_state: EncounterState, shape: EncounterShape) -> list[dict[str, Any]]:
    battle_state = encounter_state.battle_state
    if not battle_state or not shape.ending or not shape.ending.proposal:
        return []
    armies = []
    for army_state in battle_state.armies:
        losses = shape.ending.proposal.losses[army_state.id]
        units = []
        for unit in results.roster_of(battle_state, army_state).units:
            if lost := losses.get(str(unit.number)):
                units.append((unit.tag, lost))
        if units:
            armies.append({"name": army_state.name, "units": units})
    return armies


def _latest_lines(encounter_state: EncounterState, shape: EncounterShape) -> list[ReportLine]:
    """The last step. A player's own comes with it, if only other people's moves have pushed it out."""
    standing = [step for step in shape.steps if not step.undone]
    if not standing:
        return []
    latest = standing[-1].lines[-_LINES_OF_A_STEP:]
    for step in reversed(standing):
        fighters = {line.who for line in step.lines}
        # A line about nobody is about everybody, such as the start of a turn.
        if None in fighters:
            break
        if fighters & encounter_state.own:
            return latest if step is standing[-1] else step.lines[-_LINES_OF_A_STEP:] + latest
    return latest


@require_safe
def encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    stamp = waiting.stamp_of(request, Encounter.objects.filter(pk=encounter_id).values_list("version"))
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    encounter_state = find_encounter(user_of(request), encounter_id)
    version = str(encounter_state.encounter.version)
    if waiting.is_asking(request):
        return waiting.reload_unless_seen(request, stamp, version)
    try:
        shape = serialize_encounter(encounter_state, request.GET)
    except Unreadable:
        # A choice from before the last step.
        shape = serialize_encounter(encounter_state, {})
    voice, names = encounter_state.voice, encounter_state.voice.fighters
    context: dict[str, Any] = {
        "encounter": shape,
        "seen": waiting.seen(stamp, version),
        "battle": encounter_state.battle_state and encounter_state.battle_state.battle,
        "actions": fighters_actions(shape),
        "own_to_move": [names[who] for who in shape.awaited if who in encounter_state.own],
        "awaited": [names[who] for who in shape.awaited],
        "latest": _latest_lines(encounter_state, shape),
        "in_charge": shape.referee and shape.open,
        "buttons": encounter_buttons(encounter_state, shape),
        "wounds_last": bool(encounter_state.system.upkeep),
        "dead": [names[who] for who in shape.ending.dead] if shape.ending else [],
        "losses": _proposed_losses(encounter_state, shape),
        "glossary": voice.glossary(),
        "most_modifier": steps.MOST_MODIFIER,
        "at_the_table": "table" in request.GET,
    }
    if not encounter_state.hidden_armies:
        context["conditions"] = list(facts(voice, encounter_state.standing.conditions))
    return render(request, "referee/encounter.html", context)


@require_safe
def forecast(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    encounter_state = find_encounter(user_of(request), encounter_id)
    throttling.spend(request, throttling.FORECASTS)
    found = outcomes.foresee(encounter_state)
    voice = encounter_state.voice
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
