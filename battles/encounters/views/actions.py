"""Taking an action. With dice from the table it asks for one throw after another, and saves when it has them all."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from armybuilder.accounts.services import user_of
from armybuilder.formats.json_file import load_json
from armybuilder.rules.reading import read
from armybuilder.views.idempotency import form_once
from armybuilder.views.pages import objection

from .. import steps
from ..encounter_states import find_encounter
from .fields import NumbersField


class _Move(forms.Form):
    action = forms.CharField()
    version = forms.IntegerField(required=False)
    table = forms.BooleanField(required=False)
    roll_rest = forms.BooleanField(required=False)
    modifier = forms.IntegerField(required=False, min_value=-steps.MOST_MODIFIER, max_value=steps.MOST_MODIFIER)
    thrown = NumbersField(required=False)
    dice = NumbersField(required=False)

    @property
    def faces(self) -> list[int]:
        return [*self.cleaned_data["thrown"], *self.cleaned_data["dice"]]

    def wish(self) -> steps.NewStep:
        data = self.cleaned_data
        given = {"action": load_json(data["action"].encode(errors="replace")), "modifier": data["modifier"] or 0}
        dice = self.faces if data["table"] else None
        return read(steps.NewStep, given | {"version": data["version"], "dice": dice, "roll_rest": data["roll_rest"]})


def _next_throw(faces: list[int], needed: dict[str, Any]) -> dict[str, str]:
    """What is left over from the earlier throws begins this one."""
    used, begun = faces[: needed["used"]], faces[needed["used"] :]
    return {
        "thrown": " ".join(map(str, used)),
        "dice": "".join(f"{face} " for face in begun),
        "missing": str(needed["count"] - len(begun)) if begun else "",
        "throw": f"{needed['count']}d{needed['sides']} · {needed['what']}",
    }


@require_POST
def move(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    user, form = user_of(request), _Move(request.POST)
    encounter_state, valid = find_encounter(user, encounter_id), form.is_valid()
    page = reverse("encounter", args=[encounter_id]) + "?table" * bool(form.cleaned_data.get("table"))

    def act() -> HttpResponse:
        steps.take(user, encounter_id, form.wish())
        return redirect(page)

    def ask_for_dice(error: str = "", **throw: str) -> HttpResponse:
        context = {"sent": request.POST.dict() | throw, "back": page, "title": encounter_state.title, "error": error}
        return render(request, "referee/dice.html", context)

    def refuse(message: str, mendable: bool = True) -> HttpResponse:
        if mendable and "throw" in request.POST:
            return ask_for_dice(message)
        messages.error(request, message)
        return redirect(page)

    if not valid:
        return refuse(" ".join(str(error) for errors in form.errors.values() for error in errors))
    try:
        return form_once(request, act)
    except Exception as error:
        failure = objection(error)
    if failure.code == "dice_needed":
        return ask_for_dice(**_next_throw(form.faces, failure.body.error.details[0]))
    return refuse(failure.message, mendable=failure.code != "encounter_moved_on")
