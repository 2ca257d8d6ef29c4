"""The forms for a campaign as a whole, and for who is in it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.models import Reveal
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.army import blank_army
from armybuilder.rules.ruleset import RuleSet, offered
from armybuilder.views.forms import ButtonForm, PageForm, PointsField, SwitchForm, name_field, notes_field
from armybuilder.wording.changes import MESSAGES
from armybuilder.wording.rulings import Ruling, rulings_of
from armybuilder.wording.terms import label
from battles.plans.rules.scouting import SIDES_OF_THE_DIE

_RULINGS_AT_FOUNDING = ("upgrade_price", "rolled_traits")
_SCORES = {"win": _("Win"), "draw": _("Draw"), "loss": _("Loss"), "bye": _("Bye")}
_SCOUTING = {"needed": _("Needed on a d6"), "chief": _("Less for a monomi-banto"), "skill": _("Less for his skill")}


def ruling_field(ruling: Ruling) -> forms.Field:
    values = {str(reading.value): reading.value for reading in ruling.readings}
    return forms.TypedChoiceField(
        label=ruling.title,
        choices=[(str(reading.value), reading.text) for reading in ruling.readings],
        coerce=values.__getitem__,
        initial=next(str(reading.value) for reading in ruling.readings if reading.chosen),
        widget=forms.RadioSelect,
    )


def army_choices(armies: Iterable[ArmyState]) -> list[tuple[UUID, str]]:
    return [(army_state.id, f"{army_state.name} · {army_state.player}") for army_state in armies]


class NewCampaignForm(PageForm):
    name = name_field(_("Name of the campaign"))
    kind = forms.ChoiceField(
        label=_("What kind is it? You can change this later."),
        choices=[
            ("rounds", _("Rosters and rounds")),
            ("scenarios", _("With scenarios and secret battle plans")),
            ("war", _("A war for provinces on the map, with scenarios and plans")),
        ],
        initial="rounds",
        widget=forms.RadioSelect,
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for ruling in rulings_of(blank_army()):
            if ruling.key in _RULINGS_AT_FOUNDING:
                self.fields[ruling.key] = ruling_field(ruling)

    def rulings(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in _RULINGS_AT_FOUNDING}


class SettingsForm(PageForm):
    name = name_field(_("Name of the campaign"))
    organisers_roll = forms.BooleanField(label=MESSAGES["organisers_roll_true"], required=False)
    reveal = forms.ChoiceField(
        label=_("Secrecy"),
        choices=[(value, MESSAGES[f"reveal_{value}"]) for value in Reveal.values],
        widget=forms.RadioSelect,
    )
    scenarios = forms.BooleanField(label=MESSAGES["scenarios_true"], required=False)
    plans = forms.BooleanField(label=MESSAGES["plans_true"], required=False)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.add_group(_("Points in the standings"), {key: PointsField(label=text) for key, text in _SCORES.items()})
        if self.initial.get("plans"):
            numbers: dict[str, forms.Field] = {}
            for key, text in _SCOUTING.items():
                numbers[key] = forms.IntegerField(label=text, min_value=0, max_value=SIDES_OF_THE_DIE + 1)
            self.add_group(_("Scouting"), numbers, folded=True)

    def scouting(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in _SCOUTING if key in self.fields}

    def scoring(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in _SCORES}


class AddOrganiserForm(PageForm):
    username = name_field(_("Their name on this site"))
    hand_over = forms.BooleanField(label=_("Hand over: I step down"), required=False)


class OrganiserRoleForm(SwitchForm):
    username = forms.CharField()


class JoinForm(ButtonForm):
    """With neither field, it takes over a kept army or comes back with the old one."""

    army = forms.UUIDField(required=False)
    clan = forms.CharField(required=False, empty_value=None)
    veterans = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean(self) -> None:
        super().clean()
        if "with_veterans" in self.data and not self.cleaned_data["veterans"]:
            raise forms.ValidationError(_("Tick at least one veteran, or join with a new army."))


class KeepArmyForm(PageForm):
    player = name_field(_("The player’s name"))
    clan = forms.ChoiceField(label=_("Clan"), widget=forms.RadioSelect)

    def __init__(self, rules: RuleSet, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("clan", [(clan.key, label(clan)) for clan in offered(rules.clans)])


class AdoptArmyForm(PageForm):
    player = name_field(
        _("The player’s name"), required=False, help_text=_("Leave it empty if you play the army yourself.")
    )
    army = forms.TypedChoiceField(label=_("One of your practice armies"), required=False, empty_value=None)
    file = forms.FileField(label=_("Or an army file or list"), required=False)

    def __init__(self, practice: list[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        choices = [(army_state.id, army_state.name) for army_state in practice]
        self.set_choices("army", [("", "—"), *choices])

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["army"] or self.cleaned_data["file"]):
            raise forms.ValidationError(_("Choose one of your armies, or a file."))


class AwardForm(PageForm):
    army = forms.ChoiceField(label=_("Army"))
    points = PointsField(label=_("Points"), help_text=_("With a minus, it is a penalty."))
    reason = notes_field(_("Reason"), help_text=_("It stands beside the army in the standings."))

    def __init__(self, armies: Iterable[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("army", army_choices(armies))
