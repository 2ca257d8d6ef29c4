"""The forms for teams, the map, orders, claims and rewards."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.views.forms import PageForm, PointsField, moment_field, name_field, notes_field
from armybuilder.wording.changes import MESSAGES
from armybuilder.wording.looks import COLOUR_NAMES
from armybuilder.wording.scenarios import TERRAINS
from battles.battle_states import BattleState, names

from ..board import Board
from ..forms.campaign import army_choices
from .claims import keys_of, sides_of
from .dealing import Proposal
from .provinces import name_of
from .rules.claims import may_claim
from .rules.maps import MOST_KOKU, Province
from .rules.situation import Situation
from .schemas import OrdersShape, army_name

_NONE = [("", "—")]
_WISHES = {"first": _("First wish"), "second": _("Second wish"), "third": _("Third wish")}


def province_choices(provinces: Iterable[Province]) -> list[tuple[str, str]]:
    return sorted(((one.key, name_of(one)) for one in provinces), key=lambda choice: choice[1].casefold())


def _with_holders(board: Board, keys: Iterable[str]) -> list[tuple[str, str]]:
    war, choices = board.war, []
    for key, name in province_choices(war.theatre.provinces[key] for key in keys if key in war.theatre.provinces):
        holder = war.holdings.holders.get(key)
        koku = gettext("{count} koku").format(count=war.theatre.provinces[key].koku)
        about = [name, koku, army_name(board, holder) if holder else gettext("neutral")]
        if war.holdings.is_home(key):
            about.append(gettext("home"))
        choices.append((key, " · ".join(about)))
    return choices


def _optional_choice(label: Any, choices: Sequence[tuple[Any, Any]], **options: Any) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=[*_NONE, *choices], required=False, empty_value=None, **options)


class VersionedForm(PageForm):
    """Its hidden `version` stands for what the page drew beside the fields. If that has changed, it asks again."""

    version = forms.CharField(widget=forms.HiddenInput, required=False)
    decisions: Sequence[str] = ("version",)


class TeamForm(PageForm):
    name = name_field(_("Name of the team"))
    colour = _optional_choice(_("Colour"), list(COLOUR_NAMES.items()))
    armies = forms.MultipleChoiceField(label=_("Armies"), widget=forms.CheckboxSelectMultiple, required=False)

    def __init__(self, board: Board, team_id: UUID | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        free = [one for one in board.armies.values() if one.army.team_id in (None, team_id)]
        self.set_choices("armies", army_choices(free))


class SetUpForm(VersionedForm):
    def __init__(self, board: Board, proposal: Proposal, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.army_ids: list[UUID] = []
        everywhere = province_choices(board.war.map.provinces)
        if not board.war.deal_is_fixed:
            self._add_homes(board, proposal, everywhere)
        self.initial["provinces"] = list(proposal.theatre.provinces)
        theatre = forms.MultipleChoiceField(
            label=_("Provinces"), choices=everywhere, widget=forms.CheckboxSelectMultiple
        )
        self.add_group(_("Change the theatre"), {"provinces": theatre}, folded=not board.war.deal_is_fixed)

    def _add_homes(self, board: Board, proposal: Proposal, everywhere: list[tuple[str, str]]) -> None:
        fields = {}
        for army_state in board.active:
            home = proposal.deal.homes.get(army_state.id)
            land = [key for key, holder in proposal.deal.holders.items() if holder == army_state.id and key != home]
            self.army_ids.append(army_state.id)
            self.initial[f"home-{army_state.id}"] = home
            self.initial[f"land-{army_state.id}"] = land[0] if land else None
            home_label = gettext("{name}: home").format(name=army_state.name)
            land_label = gettext("{name}: second province").format(name=army_state.name)
            fields[f"home-{army_state.id}"] = _optional_choice(home_label, everywhere)
            fields[f"land-{army_state.id}"] = _optional_choice(land_label, everywhere)
        self.add_group(_("Change the homes"), fields, folded=True)

    def clean(self) -> None:
        dealt = set()
        for army_id in self.army_ids:
            name = f"land-{army_id}"
            if self.cleaned_data.get(name) in dealt:
                self.add_error(name, gettext("Another army gets this province."))
            elif self.cleaned_data.get(name):
                dealt.add(self.cleaned_data[name])

    def deal(self) -> dict[str, Any]:
        """For `Setup`. A province that is dealt joins the theatre."""
        homes, holders = {}, {}
        for army_id in self.army_ids:
            if home := self.cleaned_data[f"home-{army_id}"]:
                homes[army_id] = home
            if land := self.cleaned_data[f"land-{army_id}"]:
                holders[land] = army_id
        provinces = list({*self.cleaned_data["provinces"], *homes.values(), *holders})
        return {"provinces": provinces, "homes": homes, "holders": holders}


class ProvinceForm(PageForm):
    name = name_field(_("Name of the province"))
    terrain = forms.ChoiceField(label=_("Terrain"), choices=list(TERRAINS.items()))
    koku = forms.IntegerField(label=_("Koku"), min_value=0, max_value=MOST_KOKU)


class DrawingForm(VersionedForm):
    # As JSON, which `map_editor.js` writes. Only the version says whether someone else has changed them.
    provinces = forms.CharField(widget=forms.HiddenInput, max_length=limits.FILE_BYTES, initial=str)


class CessionForm(PageForm):
    reason = notes_field(_("Reason"), help_text=_("It stands in the province’s story and in the chronicle."))

    def __init__(self, board: Board, **kwargs: Any) -> None:
        super().__init__(merge=False, **kwargs)
        provinces = _with_holders(board, board.war.theatre.provinces)
        self.fields["army"] = forms.TypedChoiceField(
            label=_("Who gets the land"),
            choices=[("", _("Nobody: it becomes neutral")), *army_choices(board.armies.values())],
            required=False,
            empty_value=None,
        )
        self.fields["home"] = _optional_choice(_("As its home"), provinces)
        # What the page came with stands first, and so in view. Each army's land stands together.
        ticked, holders = self.initial.get("provinces", ()), board.war.holdings.holders
        provinces.sort(key=lambda choice: (choice[0] not in ticked, army_name(board, holders.get(choice[0]))))
        self.fields["provinces"] = forms.MultipleChoiceField(
            label=_("Provinces"), choices=provinces, widget=forms.CheckboxSelectMultiple, required=False
        )


class OrdersForm(VersionedForm):
    decisions = ("version", *_WISHES)

    def __init__(self, board: Board, orders: OrdersShape, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial = {"version": str(orders.round), **dict(zip(_WISHES, orders.provinces, strict=False))}
        # One that was barred after it was picked gets the rule's own message.
        picked = [*orders.provinces, *(self.data.get(name, "") for name in _WISHES)]
        choices = _with_holders(board, {*orders.may_order, *picked})
        for name, label in _WISHES.items():
            self.fields[name] = _optional_choice(label, choices)

    def provinces(self) -> list[str]:
        return [self.cleaned_data[name] for name in _WISHES if self.cleaned_data[name]]


class OrdersDeadlineForm(PageForm):
    round = forms.IntegerField(widget=forms.HiddenInput, required=False)
    deadline = moment_field(_("Deadline for orders"), help_text=_("Leave it empty for none."))


class ClaimsForm(VersionedForm):
    def __init__(self, board: Board, battle_state: BattleState, situation: Situation, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        battle, sides = battle_state.battle, sides_of(battle_state)
        self.initial = {"version": str(sides), "attacker": battle.attacker or 0}
        for number, present in enumerate(keys_of(battle)):
            name = f"claim-{number}"
            self.initial[name] = present
            keys = {*may_claim(situation, sides, number), present or "", self.data.get(name, "")}
            label = gettext("The claim of {name}").format(name=names(battle_state.sides[number]))
            self.fields[name] = _optional_choice(label, _with_holders(board, keys))
        self.fields["attacker"] = forms.TypedChoiceField(
            label=_("Who attacks"),
            coerce=int,
            choices=list(enumerate(map(names, battle_state.sides))),
            widget=forms.RadioSelect,
        )

    def claims(self) -> list[str | None]:
        return [self.cleaned_data["claim-0"], self.cleaned_data["claim-1"]]


class RewardsForm(PageForm):
    win = PointsField(0, label=_("After a victory"))
    loss = PointsField(0, label=_("After a defeat"))
    koku = PointsField(0, label=_("For each koku outside its home"))
    most = PointsField(0, label=_("The most for all three together"))
    rank_by_koku = forms.BooleanField(label=MESSAGES["rank_by_koku_true"], required=False)

    def __init__(self, on_the_map: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not on_the_map:
            del self.fields["rank_by_koku"]

    def rates(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("win", "loss", "koku", "most")}


class GiftForm(PageForm):
    armies = forms.MultipleChoiceField(label=_("Armies"), widget=forms.CheckboxSelectMultiple)
    points = PointsField(0, label=_("Points"))
    reason = name_field(_("Reason"), help_text=_("It stands in the builder and on the receipt."))

    def __init__(self, armies: Iterable[ArmyState], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("armies", army_choices(armies))
