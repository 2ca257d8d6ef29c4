"""The forms that start an encounter."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.views.forms import PageForm, name_field, notes_field
from armybuilder.wording.terms import office_label, signed

from ...battle_states import BattleState, names
from ...referee.engine import MOST_FIGHTERS
from ...referee.system import System
from .. import starting
from ..house import MASS_BATTLE
from ..sheets import Person
from ..starting import HOSTS
from ..wording import Voice
from .fields import Questions


class FromScratchForm(PageForm):
    def __init__(self, system: System, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.system = system
        self.mass = system.key == MASS_BATTLE
        self.add_group(_("First side"), self._side_fields(0, gettext("Red samurai"), gettext("Red army")))
        self.add_group(_("Second side"), self._side_fields(1, gettext("White samurai"), gettext("White army")))
        voice, kinds = Voice(system), system.engine.kinds
        self.conditions = Questions(self, voice, kinds.conditions, title=_("Conditions"), folded=not self.mass)
        switches = [name for name, value in kinds.tables() if isinstance(value, bool) and name in system.own_tables]
        self.switches = Questions(
            self, voice, kinds.tables, only=switches, title=_("Optional rules"), folded=True, path="t"
        )

    def _side_fields(self, side: int, fighter: str, army: str) -> dict[str, forms.Field]:
        hint = _("One name a line. The first commands.") if self.mass else _("One name a line.")
        return {
            f"fighters{side}": notes_field(_("Fighters"), MOST_FIGHTERS * limits.NAME, initial=fighter, help_text=hint),
            f"rating{side}": forms.IntegerField(
                label=_("Characteristics"),
                help_text=_("0 to 6, in all six."),
                min_value=0,
                max_value=starting.MOST_RATING,
                initial=2,
            ),
            f"side{side}": name_field(
                _("The side’s name (optional)"), required=False, initial=army if self.mass else ""
            ),
        }

    def encounter(self) -> starting.NewEncounter:
        data = self.cleaned_data
        fighters = []
        for side in (0, 1):
            for line in data[f"fighters{side}"].splitlines():
                if name := line.strip():
                    fighters.append({"name": name, "side": side, "rating": data[f"rating{side}"]})
        encounter = {
            "system": self.system.key,
            "sides": [data["side0"], data["side1"]],
            "fighters": fighters,
            "conditions": self.conditions.answers(),
            "tables": self.switches.answers(),
        }
        return read(starting.NewEncounter, encounter)


def _choice_value(person: Person) -> str:
    return f"{person.army_state.id}:{person.id or ''}"


def fighter_choices(people: list[Person]) -> list[tuple[str, str]]:
    return [(_choice_value(person), person.shown_name) for person in people]


def _commander_choices(people: list[Person]) -> list[tuple[str, str]]:
    choices = []
    for person in people:
        penalty = starting.command_penalty(person)
        if penalty is None:
            continue
        text = person.shown_name
        if person.character:
            text = f"{person.name} · {office_label(person.army_state.draft.rules, person.character.office)}"
            if penalty:
                text += f" ({signed(penalty)})"
        choices.append((_choice_value(person), text))
    return choices


class FromBattleForm(PageForm):
    """The battle page's own duel form is sent as this one too, with `plain` in place of any conditions."""

    def __init__(self, system: System, battle_state: BattleState, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.system = system
        self.mass = system.key == MASS_BATTLE
        self.hosts: dict[str, Questions] = {}
        for side in (0, 1):
            self._ask_who_fights(battle_state, side)
            if self.mass:
                self._ask_about_host(battle_state, side)
        kind = system.engine.kinds.conditions
        asked = [] if "plain" in self.data else [name for name in kind.model_fields if name not in self.hosts]
        self.conditions = Questions(self, Voice(system), kind, only=asked, title=_("Conditions"), folded=True)

    def _ask_who_fights(self, battle_state: BattleState, side: int) -> None:
        people = starting.on_the_field(battle_state, side)
        choices = fighter_choices(people)
        fields: dict[str, forms.Field] = {}
        if self.mass:
            fields[f"commander{side}"] = forms.ChoiceField(label=_("Who commands"), choices=_commander_choices(people))
        fields[f"fighters{side}"] = forms.MultipleChoiceField(
            label=_("Who takes part"),
            choices=choices,
            initial=[value for value, _name in choices] if self.mass else None,
            required=not self.mass,
            widget=forms.CheckboxSelectMultiple,
        )
        self.add_group(names(battle_state.sides[side]), fields)

    def _ask_about_host(self, battle_state: BattleState, side: int) -> None:
        key = HOSTS[side]
        usual = getattr(self.system.engine.kinds.conditions(), key)
        host = usual.but(men=max(starting.figures_of(battle_state, side), 1))
        asked = [name for name, _default in host if name != "command_penalty"]
        title = _("Numbers and circumstances")
        self.hosts[key] = Questions(
            self, Voice(self.system), type(host), host, only=asked, title=title, folded=True, path=key
        )

    def encounter(self) -> starting.BattleEncounter:
        data = self.cleaned_data
        # A commander comes first, and is usually ticked as a fighter too.
        commanders = [data["commander0"], data["commander1"]] if self.mass else []
        chosen = dict.fromkeys([*commanders, *data["fighters0"], *data["fighters1"]])
        if len(chosen) > MOST_FIGHTERS:
            raise Refused("too_many_fighters", limit=MOST_FIGHTERS)
        fighters = []
        for value in chosen:
            army, _colon, character = value.partition(":")
            fighters.append({"army": army, "character": character or None})
        conditions = self.conditions.answers()
        for key, questions in self.hosts.items():
            conditions[key] = questions.answers()
        return read(
            starting.BattleEncounter, {"system": self.system.key, "fighters": fighters, "conditions": conditions}
        )
