"""The forms for a system's own values: sheets, house tables, and a calculator's question."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.values import Value
from armybuilder.views.forms import ButtonForm, PageForm

from ...referee.system import Calculator
from .. import sheets
from ..wording import Voice
from .fields import Questions, dice_field


class ValueForm(PageForm):
    """Edits a sheet or a table, or `only` some of its fields."""

    def __init__(self, voice: Voice, value: Value, only: Iterable[str] | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.questions = Questions(self, voice, type(value), value, only=only)


class SheetForm(ValueForm):
    afresh = forms.BooleanField(label=_("Fill it in afresh from his characteristics"), required=False)


class CalculatorForm(PageForm):
    def __init__(self, voice: Voice, calculator: Calculator, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.questions = Questions(self, voice, calculator.Question)
        if "umpire" in calculator.supplied:
            self.add_group(_("Dice from the table"), {"dice": dice_field()}, folded=not self.data.get("dice"))

    def question(self) -> dict[str, Any]:
        return {"question": self.questions.answers(), "dice": self.cleaned_data.get("dice") or None}


class DaysForm(PageForm):
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=sheets.MOST_DAYS, initial=7)


class SystemForm(ButtonForm):
    system = forms.CharField(required=False, empty_value=None)


class ResetTableForm(SystemForm):
    reset = forms.Field(required=False, widget=forms.MultipleHiddenInput)
