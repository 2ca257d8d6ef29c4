"""The forms about one army."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import Army, Rolled
from armybuilder.rules.dice import trait_counts
from armybuilder.rules.report import Problem
from armybuilder.rules.ruleset import offered
from armybuilder.views.forms import ButtonForm, PageForm, notes_field
from armybuilder.wording.terms import label, signed

from .models import Shelf


class ShelfForm(ButtonForm):
    shelf = forms.TypedChoiceField(choices=Shelf.choices, coerce=Shelf)


class ReturnForm(PageForm):
    comment = notes_field(_("What should change"))


class WaiverForm(PageForm):
    problem = forms.ChoiceField(label=_("Problem"), widget=forms.RadioSelect)
    reason = notes_field(_("Reason"))

    def __init__(self, errors: list[Problem], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.set_choices("problem", [(f"{error.code} {error.subject}", error.message) for error in errors])


class RevokeWaiverForm(ButtonForm):
    code = forms.CharField()
    subject = forms.CharField(required=False, strip=False)


class RollForm(ButtonForm):
    request = forms.CharField(required=False)
    character = forms.CharField(required=False, strip=False)


class WorkingCopyForm(ButtonForm):
    battle = forms.IntegerField(required=False)


class RerollDieForm(PageForm):
    def __init__(self, army: Army, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["die"] = forms.IntegerField(
            label=_("The die of the favour’s re-roll"), min_value=1, max_value=army.rules.characters.die
        )


class CharacterDiceForm(PageForm):
    """A characteristic is entered as its die and modifier, which is how it lies on the table."""

    def __init__(self, army: Army, rolled: Rolled | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.army = army
        self.add_group(_("The dice"), self._characteristic_fields(rolled) | self._trait_fields(rolled))

    def _characteristic_fields(self, rolled: Rolled | None) -> dict[str, forms.Field]:
        dice = self.army.rules.characters
        throws = [("", "—")]
        for modifier in sorted(set(dice.modifiers), reverse=True):
            for face in range(1, dice.die + 1):
                text = f"{face} {signed(modifier)} = {face + modifier}" if modifier else str(face)
                throws.append((f"{face} {modifier}", text))
        fields: dict[str, forms.Field] = {}
        for entry in self.army.rules.characteristics:
            thrown = ""
            if rolled and rolled.modifiers:
                modifier = rolled.modifiers[entry.key]
                thrown = f"{rolled.characteristics[entry.key] - modifier} {modifier}"
            fields[f"die-{entry.key}"] = forms.ChoiceField(label=label(entry), choices=throws, initial=thrown)
        return fields

    def _trait_fields(self, rolled: Rolled | None) -> dict[str, forms.Field]:
        rules = self.army.rules
        held = rolled.traits if rolled else ()
        traits = [("", "—")] + [(trait.key, label(trait)) for trait in offered(rules.traits, *held)]
        fields: dict[str, forms.Field] = {}
        for n in range(min(max(trait_counts(self.army)), len(rules.traits))):
            fields[f"trait-{n}"] = forms.ChoiceField(
                label=gettext("Trait {number}").format(number=n + 1),
                choices=traits,
                required=False,
                initial=held[n] if n < len(held) else "",
            )
        return fields

    def rolled(self) -> dict[str, Any]:
        characteristics, modifiers = {}, {}
        for entry in self.army.rules.characteristics:
            face, modifier = map(int, self.cleaned_data[f"die-{entry.key}"].split())
            characteristics[entry.key] = face + modifier
            modifiers[entry.key] = modifier
        traits = [trait for name, trait in self.cleaned_data.items() if name.startswith("trait-") and trait]
        return {"characteristics": characteristics, "modifiers": modifiers, "traits": traits}
