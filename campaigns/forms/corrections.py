"""The forms of the organiser's corrections. Each asks for a reason."""

from django.utils.translation import gettext_lazy as _

from armybuilder.armies.forms import CharacterDiceForm
from armybuilder.views.forms import PageForm, PointsField, notes_field
from armybuilder.wording.terms import PARTS
from battles.forms import ResultForm


class ReasonForm(PageForm):
    reason = notes_field(_("Reason"))


class CorrectResultForm(ResultForm, ReasonForm):
    # Correcting a death says nothing of the winner.
    decisions = ()


class CorrectRollForm(CharacterDiceForm, ReasonForm):
    pass


class LimitsForm(ReasonForm):
    core = PointsField(label=PARTS["core"])
    reinforcement = PointsField(label=PARTS["reinforcement"])
