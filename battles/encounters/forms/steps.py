"""The forms that move an encounter on."""

from typing import Any
from urllib.parse import parse_qsl

from django import forms

from armybuilder.formats.json_file import load_json
from armybuilder.rules.reading import read
from armybuilder.views.forms import ButtonForm, PageForm

from .. import steps
from ..encounter_states import EncounterState
from .fields import NumbersField


class VersionForm(ButtonForm):
    version = forms.IntegerField(required=False)


class RunForm(VersionForm):
    to_the_end = forms.BooleanField(required=False)


class DeclareForm(VersionForm):
    winner = forms.IntegerField(required=False)


class AcceptForm(VersionForm):
    as_result = forms.BooleanField(required=False)


class MoveForm(VersionForm):
    # Left out by the button that only asks for the chances.
    action = forms.CharField(required=False)
    offered_for = forms.CharField(required=False)
    table = forms.BooleanField(required=False)
    roll_rest = forms.BooleanField(required=False)
    modifier = forms.IntegerField(required=False, min_value=-steps.MOST_MODIFIER, max_value=steps.MOST_MODIFIER)
    thrown = NumbersField(required=False)
    dice = NumbersField(required=False)

    @property
    def faces(self) -> list[int]:
        return [*self.cleaned_data["thrown"], *self.cleaned_data["dice"]]

    @property
    def choices(self) -> dict[str, str]:
        """The options as they stood when it was sent."""
        return {name: self.data.get(name, value) for name, value in parse_qsl(self.cleaned_data["offered_for"])}

    @property
    def is_as_offered(self) -> bool:
        """Not if an option was changed, and the actions for the new choice never reached the page."""
        return self.choices == dict(parse_qsl(self.cleaned_data["offered_for"]))

    def step(self) -> steps.NewStep:
        data = self.cleaned_data
        step = {
            "action": load_json(data["action"].encode(errors="replace")),
            "modifier": data["modifier"] or 0,
            "version": data["version"],
            "dice": self.faces if data["table"] else None,
            "roll_rest": data["roll_rest"],
        }
        return read(steps.NewStep, step)


class FighterNumbersForm(PageForm):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, encounter_state: EncounterState, who: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        engine = encounter_state.engine()
        self.initial["version"] = encounter_state.encounter.version
        self.numbers = {name: getattr(engine.state.fighters[who], name) for name in engine.adjustable}
        for name, (least, most) in engine.adjustable.items():
            now = self.numbers[name]
            self.fields[f"q-{name}"] = forms.IntegerField(
                label=encounter_state.voice.word(name), min_value=min(least, now), max_value=max(most, now), initial=now
            )

    def changed_numbers(self) -> dict[str, int]:
        changed = {}
        for name, old in self.numbers.items():
            if self.cleaned_data[f"q-{name}"] != old:
                changed[name] = self.cleaned_data[f"q-{name}"]
        return changed
