"""The organiser's forms for the campaign and its rounds."""

from collections.abc import Iterable
from uuid import UUID

from django import forms
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access, storage
from armybuilder.armies.models import Reveal, Shelf
from armybuilder.armies.storage import ArmyState
from armybuilder.formats.importing import new_army_from, text_of
from armybuilder.rules import limits
from armybuilder.rules.army import blank_army
from armybuilder.rules.ruleset import offered
from armybuilder.views.pages import ActionForm, PointsField, date_field, name_field, notes_field
from armybuilder.wording.changes import MESSAGES
from armybuilder.wording.rulings import Ruling, rulings_of
from armybuilder.wording.terms import label

from .. import entries, rounds, services
from ..board import as_organiser, round_name


def ruling_field(ruling: Ruling) -> forms.Field:
    values = {str(reading.value): reading.value for reading in ruling.readings}
    return forms.TypedChoiceField(
        label=ruling.title,
        choices=[(str(reading.value), reading.text) for reading in ruling.readings],
        coerce=values.__getitem__,
        initial=next(str(reading.value) for reading in ruling.readings if reading.chosen),
        widget=forms.RadioSelect,
    )


def _choices(armies: Iterable[ArmyState]) -> list[tuple[UUID, str]]:
    return [(army_state.id, f"{army_state.name} · {army_state.player}") for army_state in armies]


class Found(ActionForm):
    title = _("Found a campaign")
    button = _("Found it")
    intro = _(
        "These two rulings are best settled before any roll. So are the house lists of characteristics, "
        "traits and skills: look through them under Rules once the campaign is founded."
    )
    name = name_field(_("Name of the campaign"))
    _ASKED = ("upgrade_price", "rolled_traits")

    def prepare(self) -> None:
        services.require_account(self.user)
        self.back = reverse("campaigns")
        self.fields.update({r.key: ruling_field(r) for r in rulings_of(blank_army()) if r.key in self._ASKED})

    def act(self) -> str:
        data = self.wish(services.NewCampaign, rulings={key: self.cleaned_data[key] for key in self._ASKED})
        return reverse("campaign", args=[services.found(self.user, data)])


class CampaignForm(ActionForm):
    ended_too = False

    def prepare(self, campaign_id: UUID) -> None:
        self.board = as_organiser(self.user, campaign_id, lock=False, ended_too=self.ended_too)
        self.about = self.board.circle.name
        self.back = reverse("campaign", args=[campaign_id])
        self.set_up()

    def set_up(self) -> None:
        """Sets the choices, once the board is there."""


class Settings(CampaignForm):
    title = _("Settings")
    button = _("Save")
    name = name_field(_("Name of the campaign"))
    organisers_roll = forms.BooleanField(label=MESSAGES["organisers_roll_true"], required=False)
    reveal = forms.ChoiceField(
        label=_("Secrecy"),
        choices=[(value, MESSAGES[f"reveal_{value}"]) for value in Reveal.values],
        widget=forms.RadioSelect,
    )

    def set_up(self) -> None:
        self.initial = {name: getattr(self.board.circle, name) for name in self.fields} | dict(self.board.scoring)
        labels = {"win": _("Win"), "draw": _("Draw"), "loss": _("Loss"), "bye": _("Bye")}
        self.add_group(_("Points in the standings"), {key: PointsField(label=text) for key, text in labels.items()})

    def act(self) -> None:
        scoring = {key: self.cleaned_data[key] for key in dict(self.board.scoring)}
        services.change_settings(self.user, self.board.id, self.wish(services.Settings, scoring=scoring))


class AddOrganiser(CampaignForm):
    title = _("Add an organiser")
    button = _("Add")
    intro = _("An organiser who does not play sees every roster.")
    ended_too = True
    username = name_field(_("Their name on this site"))
    hand_over = forms.BooleanField(label=_("Hand over: I step down"), required=False)

    def act(self) -> str:
        data = self.wish(services.Organiser)
        services.set_organiser(self.user, self.board.id, data)
        return reverse("campaigns") if data.hand_over else reverse("manage_campaign", args=[self.board.id])


class Keep(CampaignForm):
    title = _("Keep an army for a player")
    button = _("Start the army")
    intro = _("For someone without an account. You build and submit it for them, and can hand it over later by a link.")
    player = name_field(_("The player’s name"))

    def set_up(self) -> None:
        clans = [(clan.key, label(clan)) for clan in offered(self.board.rules.rules.clans)]
        self.fields["clan"] = forms.ChoiceField(label=_("Clan"), choices=clans, widget=forms.RadioSelect)

    def act(self) -> str:
        return reverse("army", args=[entries.keep(self.user, self.board.id, self.wish(entries.KeptArmy)).army.pk])


class Adopt(CampaignForm):
    title = _("Adopt an army")
    button = _("Adopt it")
    intro = _(
        "To move a paper campaign in. The army comes as it is, rolls and earlier battles included, "
        "and the chronicle says so."
    )
    player = name_field(
        _("The player’s name"), required=False, help_text=_("Leave it empty if you play the army yourself.")
    )

    def set_up(self) -> None:
        practice = storage.load(access.my_armies(self.user, Shelf.ACTIVE, "").filter(circle=None))
        choices = [("", "—"), *((army_state.id, army_state.name) for army_state in practice)]
        self.fields["army"] = forms.ChoiceField(label=_("One of your practice armies"), choices=choices, required=False)
        self.fields["file"] = forms.FileField(label=_("Or an army file or list"), required=False)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["army"] or self.cleaned_data["file"]):
            raise forms.ValidationError(gettext("Choose one of your armies, or a file."))

    def act(self) -> str:
        army, upload = self.cleaned_data["army"] or None, self.cleaned_data["file"]
        text = text_of(upload.read(limits.FILE_BYTES + 1))[0] if upload else None
        file = None if text is None else new_army_from(text, under=self.board.rules).army
        army_state = entries.keep(self.user, self.board.id, self.wish(entries.KeptArmy, army=army, file=file))
        return reverse("army_history", args=[army_state.id])


class Award(CampaignForm):
    title = _("Give an award")
    button = _("Award it")
    reason = notes_field(_("Reason"), help_text=_("It stands beside the army in the standings."))

    def set_up(self) -> None:
        self.fields["army"] = forms.ChoiceField(label=_("Army"), choices=_choices(self.board.armies.values()))
        self.fields["points"] = PointsField(label=_("Points"), help_text=_("With a minus, it is a penalty."))

    def act(self) -> None:
        services.award(self.user, self.board.id, self.wish(services.NewAward))


class _RoundFields(forms.Form):
    name = name_field(_("Name of the round (optional)"), required=False)
    date = date_field(_("Date (optional)"), required=False)
    deadline = forms.DateTimeField(
        label=_("Deadline for rosters (optional)"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class NewRound(CampaignForm, _RoundFields):
    title = _("New round")
    button = _("Propose the round")
    intro = _("You can change the pairings before the players see them.")
    pairing = forms.ChoiceField(
        label=_("Pairing"),
        choices=[
            ("swiss", _("Swiss: close scores, no rematches")),
            ("round_robin", _("Round robin: everyone meets everyone")),
            ("hand", _("By hand")),
        ],
        initial="swiss",
        widget=forms.RadioSelect,
    )
    field_order = ["pairing"]

    def act(self) -> str:
        return reverse("round", args=[rounds.propose(self.user, self.board.id, self.wish(rounds.NewRound)).pk])


class RoundForm(ActionForm):
    def prepare(self, round_id: UUID) -> None:
        board, self.round = rounds.find_round(self.user, round_id)
        self.board = as_organiser(self.user, board.id, lock=False)
        self.about = f"{board.circle.name} · {round_name(self.round)}"
        self.back = reverse("round", args=[round_id])
        self.set_up()

    def set_up(self) -> None:
        raise NotImplementedError


class DescribeRound(RoundForm, _RoundFields):
    title = _("Name and dates")
    button = _("Save")

    def set_up(self) -> None:
        self.initial = {name: getattr(self.round, name) for name in self.fields}

    def act(self) -> None:
        rounds.describe(self.user, self.round.pk, self.wish(rounds.RoundDetails))


class PlanBattle(RoundForm):
    title = _("Add a battle")
    button = _("Add")
    intro = _("Tick more than one army for a side of allies.")

    def set_up(self) -> None:
        unpaired = self.board.unpaired_in(self.round)
        paired = [
            (army, gettext("{name} (already placed)").format(name=name))
            for army, name in _choices(c for c in self.board.active if c not in unpaired)
        ]
        for key, text in (("one", _("One side")), ("other", _("The other side"))):
            choices = _choices(unpaired) + paired
            self.fields[key] = forms.MultipleChoiceField(
                label=text, choices=choices, widget=forms.CheckboxSelectMultiple
            )
        self.fields.update(
            name=name_field(_("Name of the battle"), required=False), place=name_field(_("Place"), required=False)
        )

    def act(self) -> None:
        sides = [self.cleaned_data["one"], self.cleaned_data["other"]]
        rounds.plan(self.user, self.board.id, self.wish(rounds.NewBattle, sides=sides, round=self.round.number))


class Swap(RoundForm):
    title = _("Swap two armies")
    button = _("Swap")
    intro = _("They trade places in this round’s battles that have not started, and in its byes.")

    def set_up(self) -> None:
        choices = [("", "—"), *_choices(self.board.armies.values())]
        self.fields["one"] = forms.ChoiceField(label=_("Army"), choices=choices)
        self.fields["other"] = forms.ChoiceField(label=_("The army to swap it with"), choices=choices)

    def act(self) -> None:
        rounds.swap(self.user, self.round.pk, self.wish(rounds.Swap))
