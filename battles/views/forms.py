"""The forms about one battle."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.armies import access, storage
from armybuilder.armies.models import Shelf
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.views.pages import ActionForm, date_field, name_field, notes_field

from .. import battle_states, results, services, table
from ..battle_states import BattleState, names, title_of
from ..models import Result


class BattleForm(ActionForm):
    def about_battle(self, battle_state: BattleState) -> None:
        self.battle_state = battle_state
        self.battle_id = battle_state.id
        self.about = title_of(battle_state)
        self.back = reverse("battle", args=[self.battle_id])

    def _named(self, army_state: ArmyState) -> str:
        return (
            gettext("{name} (you)").format(name=army_state.name)
            if access.plays(self.user, army_state)
            else army_state.name
        )

    def ask_winner(self, said: Result | None = None, draw: bool = True) -> None:
        sides = [" + ".join(map(self._named, side)) for side in self.battle_state.sides]
        choices = [*zip("01", sides, strict=True), *[("draw", gettext("A draw"))] * draw]
        initial = None if not said else "draw" if said.winner is None else str(said.winner)
        self.fields["winner"] = forms.ChoiceField(
            label=_("Who won"), choices=choices, initial=initial, widget=forms.RadioSelect
        )

    def ask_casualties(self, armies: Iterable[ArmyState], seen: Iterable[ArmyState]) -> None:
        """Of the armies that are `seen`; the others get a note."""
        self.armies = list(seen)
        for army_state in armies:
            if army_state not in self.armies:
                note = gettext("The roster of {name} is hidden from you, so its dead stay as its player entered them.")
                self.notes.append(note.format(name=army_state.name))
        for army_state in self.armies:
            key, roster = army_state.id, results.roster_of(self.battle_state, army_state)
            entered = self.battle_state.battle.result or self.battle_state.claims.get(key)
            if entered:
                said = results.casualties_in(entered, key)
            else:
                said = table.casualties_on_the_table(self.battle_state, army_state, army_state.draft)
            fallen = forms.MultipleChoiceField(
                label=_("Characters who fell"),
                choices=[(c.id, c.tag) for c in roster.characters if c.fielded],
                initial=said.fallen,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            general = forms.BooleanField(label=_("The general fell"), required=False, initial=said.general_fell)
            self.add_group(army_state.name, {f"fallen-{key}": fallen, f"general-{key}": general})
            losses: dict[str, forms.Field] = {
                f"lost-{key}-{unit.number}": forms.IntegerField(
                    label=f"{unit.tag} ({unit.figures})",
                    min_value=0,
                    max_value=unit.figures,
                    required=False,
                    initial=said.losses.get(str(unit.number)),
                )
                for unit in roster.units
            }
            self.add_group(_("Figures lost (optional)"), losses, folded=not said.losses)

    def outcome(self) -> dict[str, Any]:
        data, keys = self.cleaned_data, [army_state.id for army_state in self.armies]
        return {
            "winner": None if data["winner"] == "draw" else int(data["winner"]),
            "fallen": {key: data[f"fallen-{key}"] for key in keys},
            "general_fell": {key: data[f"general-{key}"] for key in keys},
            "losses": {
                key: {name.rpartition("-")[2]: n for name, n in data.items() if name.startswith(f"lost-{key}") and n}
                for key in keys
            },
        }


class Report(BattleForm):
    """A player's word or, with `?decide`, the organiser's."""

    title = _("Enter the result")
    button = _("Save the result")

    def prepare(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_participant(self.user, battle_id, lock=False)
        self.about_battle(battle_state)
        own = [army_state for army_state in battle_state.armies if viewer.owns(army_state)]
        self.decides = viewer.organiser and ("decide" in self.request.GET or not own)
        others = [claim for army, claim in battle_state.claims.items() if all(army != c.army.pk for c in own)]
        self.ask_winner(None if battle_state.disputed else next(iter(battle_state.claims.values()), None))
        if self.decides:
            self.title = _("Decide the result")
            self.intro = _("Your word as organiser is final at once.")
            self.ask_casualties(
                battle_state.armies,
                [c for c in battle_state.armies if battle_states.sees_roster(viewer, battle_state, c)],
            )
            return
        self.ask_casualties(own, own)
        if others:
            if (winner := others[0].winner) is None:
                said = gettext("A draw has been entered.")
            else:
                said = gettext("A victory for {name} has been entered.").format(name=names(battle_state.sides[winner]))
            self.intro = f"{said} " + gettext("The same choice confirms it, and another disputes it.")
            dispute = forms.BooleanField(label=_("I dispute it for another reason"), required=False)
            comment = notes_field(_("What happened, in your view"), required=False)
            self.add_group(_("If you disagree"), {"dispute": dispute, "comment": comment}, folded=True)

    def act(self) -> None:
        data = self.wish(results.Claim, **self.outcome(), as_player=not self.decides)
        results.report(self.user, self.battle_id, data)


class Record(BattleForm):
    title = _("Record a battle already played")
    button = _("Seal the rosters and save the result")
    intro = _("The rosters are sealed as they stand now, so they must be legal.")
    date = date_field(_("Played on"), initial=timezone.localdate)

    def prepare(self, battle_id: UUID) -> None:
        battle_state, viewer = battle_states.as_organiser(self.user, battle_id, lock=False)
        self.about_battle(battle_state)
        self.ask_winner()
        self.ask_casualties(battle_state.armies, filter(viewer.sees_draft, battle_state.armies))

    def act(self) -> None:
        results.record(self.user, self.battle_id, self.wish(results.PlayedBattle, **self.outcome()))


class Forfeit(BattleForm):
    title = _("Award a forfeit")
    button = _("Award the forfeit")
    intro = _("A forfeit scores like a battle, but seals no roster and gives no new rolls.")

    def prepare(self, battle_id: UUID) -> None:
        self.about_battle(battle_states.as_organiser(self.user, battle_id, lock=False)[0])
        self.ask_winner(draw=False)

    def act(self) -> None:
        results.forfeit(self.user, self.battle_id, results.Forfeit(winner=int(self.cleaned_data["winner"])))


class Details(BattleForm):
    title = _("Name, place and report")
    button = _("Save")
    name = name_field(_("Name of the battle"), required=False)
    place = name_field(_("Place"), required=False)
    date = date_field(_("Date"), required=False)
    report = notes_field(
        _("Report"),
        limits.REPORT,
        rows=8,
        required=False,
        help_text=_("Markdown works. Everyone who sees the battle can read it."),
    )

    def prepare(self, battle_id: UUID) -> None:
        self.about_battle(battle_states.as_participant(self.user, battle_id, lock=False)[0])
        self.initial = {name: getattr(self.battle_state.battle, name) for name in self.fields}

    def act(self) -> None:
        services.describe(self.user, self.battle_id, self.wish(services.BattleDetails))


class Accept(ActionForm):
    title = _("A friendly battle")
    button = _("Take it up")
    intro = _("Each of you sees the other’s roster as it stands. Nothing is sealed, and either of you can abandon it.")

    def prepare(self, token: str) -> None:
        self.token, battle_state = token, services.find_challenge(token)
        self.about = names(battle_state.armies)
        armies = storage.load(access.my_armies(self.user, Shelf.ACTIVE, ""))
        choices = [(c.army.pk, c.name) for c in armies if battle_state.side_of(c.army.pk) is None]
        self.fields["army"] = forms.ChoiceField(label=_("Your army"), choices=choices)
        if any(army_state.army.owner_id == self.user.pk for army_state in battle_state.armies):
            self.notes.append(gettext("This is your own offer. Pass the link to your opponent."))
        elif not choices:
            self.notes.append(gettext("Build an army first, then open this link again."))

    def act(self) -> str:
        battle = services.accept(self.user, self.wish(services.Acceptance, challenge=self.token))
        return reverse("battle", args=[battle.pk])
