"""An encounter's own page, and what is done on it."""

import json
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts import throttling
from armybuilder.accounts.actions import ActionForm
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.rules.reading import Unreadable
from armybuilder.web.errors import not_found
from armybuilder.web.waiting import is_asking, reload_unless_seen
from armybuilder.wording.terms import points

from ... import bouts, results
from ...bouts import Bout
from ...models import State
from .. import outcomes, starting, steps
from ..shapes import EncounterShape, encounter_shape, summaries, summary_of
from ..sittings import Sitting, as_referee, find_sitting
from ..wording import percent
from .fields import facts
from .setting_up import fighter_choices

_ROUGH_MARGIN = 0.1


def battles_corner(bout: Bout, viewer: Viewer) -> dict[str, Any] | None:
    """What a battle's page shows of the referee's table."""
    if not (circle := bout.battle.circle) or not circle.system:
        return None
    can_start = viewer.organiser and not circle.ended and bout.battle.state == State.STARTED
    unseen = [current for current in bout.armies if can_start and not bouts.sees_roster(viewer, bout, current)]
    sides = [
        (bouts.names(armies), fighter_choices(starting.on_the_field(bout, side)))
        for side, armies in enumerate(bout.sides if can_start and not unseen else ())
    ]
    return {
        "encounters": summaries(starting.encounters_of(bout), viewer, bout),
        "system": circle.system,
        "sides": sides,
        "unseen": unseen,
    }


def _proposed(sitting: Sitting, shape: EncounterShape) -> list[dict[str, Any]]:
    if not (sitting.bout and shape.ending and (proposal := shape.ending.proposal)):
        return []
    return [
        {
            "name": current.name,
            "units": [
                (unit.tag, lost)
                for unit in results.roster_of(sitting.bout, current).units
                if (lost := losses.get(str(unit.number)))
            ],
        }
        for current in sitting.bout.armies
        if (losses := proposal.losses[current.army.pk])
    ]


@require_safe
def encounter(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    sitting = find_sitting(user_of(request), encounter_id)
    if is_asking(request):
        return reload_unless_seen(request, str(sitting.encounter.version))
    try:
        shape = encounter_shape(sitting, request.GET)
    except Unreadable:
        # A choice from before the last step.
        shape = encounter_shape(sitting, {})
    offers = [
        {
            "action": json.dumps(o.action),
            "label": o.label,
            "rare": o.rare,
            "chance": "" if o.chance is None else percent(o.chance),
        }
        for o in shape.offers
    ]
    standing, engine = [step for step in shape.steps if not step.undone], sitting.standing
    context = {
        "encounter": shape,
        "battle": sitting.bout and sitting.bout.battle,
        "offers": [offer for offer in offers if not offer["rare"]],
        "rare_offers": [offer for offer in offers if offer["rare"]],
        "last": standing[-1] if standing else None,
        "in_charge": shape.referee and shape.open,
        "can_adjust": engine.adjustable and not sitting.declared,
        "wounds_last": bool(sitting.system.upkeep),
        "can_foresee": not sitting.hidden_armies and not shape.ending,
        "dead": [sitting.voice.fighters[who] for who in shape.ending.dead] if shape.ending else [],
        "losses": _proposed(sitting, shape),
        "conditions": [] if sitting.hidden_armies else list(facts(sitting.voice, engine.conditions)),
        "most_modifier": steps.MOST_MODIFIER,
        "at_the_table": "table" in request.GET,
    }
    return render(request, "referee/encounter.html", context)


@require_safe
def forecast(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    sitting = find_sitting(user_of(request), encounter_id)
    throttling.spend(request, throttling.FORECASTS)
    found, voice = outcomes.foresee(sitting), sitting.voice
    losses = [percent(lost / 100) for lost in found.percent_lost] or ["", ""]
    context = {
        "encounter": summary_of(sitting),
        "sides": list(zip(voice.sides, map(percent, found.wins), losses, strict=True)),
        "draws": percent(found.draws),
        "deaths": list(zip(voice.fighters, map(percent, found.deaths), strict=True)),
        "runs": found.runs,
        "rough": found.margin > _ROUGH_MARGIN,
        "margin": points(round(100 * found.margin, 1)),
    }
    return render(request, "referee/forecast.html", context)


class SetNumber(ActionForm):
    button = _("Set it")
    intro = _("The report will say that the referee set it.")

    def prepare(self, encounter_id: UUID, who: int) -> None:
        sitting = as_referee(self.user, encounter_id, lock=False)
        if who >= len(sitting.opening.fighters):
            raise not_found()
        engine, self.place, self.title = sitting.engine(), (encounter_id, who), sitting.voice.fighters[who]
        self.about, self.back = sitting.title, reverse("encounter", args=[encounter_id])
        self.fields["version"] = forms.IntegerField(widget=forms.HiddenInput, initial=sitting.encounter.version)
        self.numbers = {name: getattr(engine.state.fighters[who], name) for name in engine.adjustable}
        for name, (least, most) in engine.adjustable.items():
            now = self.numbers[name]
            self.fields[f"q-{name}"] = forms.IntegerField(
                label=sitting.voice.word(name), min_value=min(least, now), max_value=max(most, now), initial=now
            )

    def act(self) -> None:
        (encounter_id, who), version = self.place, self.cleaned_data["version"]
        changed = {name: new for name, old in self.numbers.items() if (new := self.cleaned_data[f"q-{name}"]) != old}
        for done, (name, value) in enumerate(changed.items()):
            steps.adjust(
                self.user, encounter_id, steps.NewNumber(who=who, name=name, value=value, version=version + done)
            )
