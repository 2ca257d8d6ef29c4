"""The forms that start an encounter."""

from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.services import user_or_new_guest
from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.rules.refusals import Refused
from armybuilder.views.pages import ActionForm, name_field, notes_field
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import office_label, signed

from ...battle_states import names, title_of
from ...referee.engine import MOST_FIGHTERS
from .. import house, starting
from ..encounter_states import as_referee
from ..house import MASS_BATTLE
from ..sheets import Person
from ..starting import HOSTS
from ..wording import Voice
from .fields import Questions


class FromScratch(ActionForm):
    button = _("Set it up")

    def prepare(self, system: str) -> None:
        self.system = house.find_system(system)
        voice, kinds, mass = Voice(self.system), self.system.engine.kinds, system == MASS_BATTLE
        self.title, self.about, self.back = voice.word("title"), gettext("Referee’s table"), reverse("referee")
        self.intro = _("You can change every figure on a fighter’s sheet on the next page, before the first step.")
        sides = (
            (_("First side"), gettext("Red samurai"), gettext("Red army")),
            (_("Second side"), gettext("White samurai"), gettext("White army")),
        )
        for side, (title, fighter, army) in enumerate(sides):
            hint = _("One name a line. The first commands.") if mass else _("One name a line.")
            fields = {
                f"fighters{side}": notes_field(
                    _("Fighters"), MOST_FIGHTERS * limits.NAME, initial=fighter, help_text=hint
                ),
                f"rating{side}": forms.IntegerField(
                    label=_("Characteristics"),
                    help_text=_("0 to 6, in all six."),
                    min_value=0,
                    max_value=starting.MOST_RATING,
                    initial=2,
                ),
                f"side{side}": name_field(_("The side’s name (optional)"), required=False, initial=army * mass),
            }
            self.add_group(title, fields)
        self.conditions = Questions(self, voice, kinds.conditions, title=_("Conditions"), folded=not mass)
        switches = [
            name for name, value in kinds.tables() if isinstance(value, bool) and name in self.system.own_tables
        ]
        self.switches = Questions(
            self, voice, kinds.tables, only=switches, title=_("Optional rules"), folded=True, path="t"
        )

    def submit(self) -> HttpResponse | None:
        data = self.cleaned_data
        fighters = [
            {"name": name.strip(), "side": side, "rating": data[f"rating{side}"]}
            for side in (0, 1)
            for name in data[f"fighters{side}"].splitlines()
            if name.strip()
        ]
        data = {"system": self.system.key, "sides": [data["side0"], data["side1"]], "fighters": fighters}
        data |= {"conditions": self.conditions.answers(), "tables": self.switches.answers()}
        self.new = read(starting.NewEncounter, data)
        user_or_new_guest(self.request)
        return super().submit()

    def act(self) -> str:
        return reverse("encounter", args=[starting.from_scratch(self.user, self.new).pk])


def _value(person: Person) -> str:
    return f"{person.army_state.id}:{person.id or ''}"


def fighter_choices(people: list[Person]) -> list[tuple[str, str]]:
    return [(_value(person), person.shown_name) for person in people]


def _commander(person: Person, penalty: int) -> str:
    if not person.character:
        return person.shown_name
    office = office_label(person.army_state.draft.rules, person.character.office)
    return f"{person.name} · {office}" + f" ({signed(penalty)})" * bool(penalty)


class FromBattle(ActionForm):
    """The battle page's own duel form posts here too, with `plain` in place of any conditions."""

    button = _("Set it up")

    def prepare(self, battle_id: UUID, system: str) -> None:
        self.system, self.battle_id = house.find_system(system), battle_id
        battle_state, _viewer = starting.as_battles_referee(self.user, battle_id, lock=False)
        voice, kind, self.mass = Voice(self.system), self.system.engine.kinds.conditions, system == MASS_BATTLE
        self.title, self.about, self.back = (
            voice.word("title"),
            title_of(battle_state),
            reverse("battle", args=[battle_id]),
        )
        self.conditions: list[tuple[str, Questions]] = []
        for side in (0, 1):
            people, fields = starting.on_the_field(battle_state, side), dict[str, forms.Field]()
            choices = fighter_choices(people)
            if self.mass:
                able = [(_value(p), _commander(p, n)) for p in people if (n := starting.command_penalty(p)) is not None]
                fields[f"commander{side}"] = forms.ChoiceField(label=_("Who commands"), choices=able)
            fields[f"fighters{side}"] = forms.MultipleChoiceField(
                label=_("Who takes part"),
                choices=choices,
                initial=[value for value, _name in choices] if self.mass else None,
                required=not self.mass,
                widget=forms.CheckboxSelectMultiple,
            )
            self.add_group(names(battle_state.sides[side]), fields)
            if self.mass:
                host = getattr(kind(), HOSTS[side]).but(men=max(starting.figures_of(battle_state, side), 1))
                asked = [name for name, _default in host if name != "command_penalty"]
                title = _("Numbers and circumstances")
                self.conditions += [
                    (
                        HOSTS[side],
                        Questions(
                            self, voice, type(host), host, only=asked, title=title, folded=True, path=HOSTS[side]
                        ),
                    )
                ]
        rest = [] if "plain" in self.data else [name for name in kind.model_fields if not (self.mass and name in HOSTS)]
        self.rest = Questions(self, voice, kind, only=rest, title=_("Conditions"), folded=True)

    def act(self) -> str:
        data = self.cleaned_data
        # A commander comes first, and is usually ticked as a fighter too.
        commanders = [data["commander0"], data["commander1"]] if self.mass else []
        chosen = dict.fromkeys([*commanders, *data["fighters0"], *data["fighters1"]])
        if len(chosen) > MOST_FIGHTERS:
            raise Refused("too_many_fighters", limit=MOST_FIGHTERS)
        picks = [{"army": army, "character": one or None} for army, one in (value.split(":", 1) for value in chosen)]
        conditions = self.rest.answers() | {host: questions.answers() for host, questions in self.conditions}
        data = {"system": self.system.key, "fighters": picks, "conditions": conditions}
        encounter = starting.from_battle(self.user, self.battle_id, read(starting.BattleEncounter, data))
        return reverse("encounter", args=[encounter.pk])


class StartingSheet(ActionForm):
    button = _("Save")
    intro = _("This changes the sheet for this encounter only.")

    def prepare(self, encounter_id: UUID, who: int) -> None:
        encounter_state = as_referee(self.user, encounter_id, lock=False)
        if who >= len(encounter_state.opening.fighters):
            raise not_found()
        self.place, self.title = (encounter_id, who), encounter_state.voice.fighters[who]
        self.about, self.back = encounter_state.title, reverse("encounter", args=[encounter_id])
        sheet = encounter_state.engine().fighters[who].sheet
        self.questions = Questions(self, encounter_state.voice, type(sheet), sheet)

    def act(self) -> None:
        encounter_id, who = self.place
        starting.change_sheet(self.user, encounter_id, starting.StartingSheet(who=who, set=self.questions.answers()))
