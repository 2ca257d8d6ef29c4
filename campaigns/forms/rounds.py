"""The forms for a round and its pairings."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.storage import ArmyState
from armybuilder.views.forms import PageForm, SwitchForm, date_field, moment_field, name_field
from battles.battle_states import marked_name
from battles.scenarios.catalogue import scenario_choices

from ..board import Board
from .campaign import army_choices

_METHODS = [
    ("swiss", _("Swiss: close scores, no rematches")),
    ("round_robin", _("Round robin: everyone meets everyone")),
    ("hand", _("By hand")),
]


class RoundForm(PageForm):
    """It asks only about what the campaign has switched on."""

    def __init__(self, board: Board, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.board = board


class RoundDetailsForm(RoundForm):
    name = name_field(_("Name of the round (optional)"), required=False)
    date = date_field(_("Date (optional)"), required=False)
    deadline = moment_field(_("Deadline for rosters (optional)"))

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if self.board.on_the_map:
            self.fields["last"] = forms.BooleanField(label=_("The last round: ask for no more orders"), required=False)
        if self.board.circle.scenarios:
            self.fields["scenario"] = forms.TypedChoiceField(
                label=_("Scenario for all its battles"),
                choices=[("", "—"), *scenario_choices(self.board.id)],
                required=False,
                empty_value=None,
                help_text=_("The side that is named first attacks. A battle’s page can change that."),
            )


class RoundWithClubNightForm(RoundDetailsForm):
    starts = moment_field(
        _("Club night (optional)"), help_text=_("When its battles begin, unless their players agree another time.")
    )
    tables = forms.BooleanField(label=_("Number the tables"), required=False)


class PairingForm(RoundForm):
    pairing = forms.ChoiceField(
        label=_("Pairing"),
        choices=_METHODS,
        initial="swiss",
        widget=forms.RadioSelect,
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if self.board.on_the_map:
            self.set_choices("pairing", [("map", _("By the map: as many orders met as can be")), *_METHODS])
            self.fields["pairing"].initial = "map"


class NewRoundForm(PairingForm, RoundDetailsForm):
    field_order = ["pairing"]


class NewBattleForm(PageForm):
    one = forms.MultipleChoiceField(label=_("One side"), widget=forms.CheckboxSelectMultiple)
    other = forms.MultipleChoiceField(label=_("The other side"), widget=forms.CheckboxSelectMultiple)
    name = name_field(_("Name of the battle"), required=False)
    place = name_field(_("Place"), required=False)

    def __init__(self, unpaired: list[ArmyState], placed: list[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = army_choices(unpaired)
        for army_id, name in army_choices(placed):
            choices.append((army_id, _("{name} (already placed)").format(name=name)))
        self.set_choices("one", choices)
        self.set_choices("other", choices)


class SwapForm(PageForm):
    one = forms.ChoiceField(label=_("Army"))
    other = forms.ChoiceField(label=_("The army to swap it with"))

    def __init__(self, armies: Iterable[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = [("", "—"), *((army_state.id, marked_name(army_state)) for army_state in armies)]
        self.set_choices("one", choices)
        self.set_choices("other", choices)


class ByeForm(SwitchForm):
    army = forms.UUIDField()
