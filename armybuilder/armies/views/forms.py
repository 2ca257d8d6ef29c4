"""The forms about one army in a campaign."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import Army, Rolled
from armybuilder.rules.dice import trait_counts
from armybuilder.rules.edits.characters import find_character
from armybuilder.rules.report import Report
from armybuilder.rules.ruleset import offered
from armybuilder.views.pages import ActionForm, notes_field
from armybuilder.web.errors import not_found
from armybuilder.wording.problems import worded
from armybuilder.wording.submitting import before_submitting
from armybuilder.wording.terms import label, signed

from .. import access
from ..in_campaign import rolls, seals, submissions
from ..storage import ArmyState


class ArmyForm(ActionForm):
    def about_army(self, army_state: ArmyState) -> None:
        self.army_state = army_state
        self.army_id = army_state.id
        self.about = army_state.name
        self.back = reverse("army_history", args=[self.army_id])


class Submit(ArmyForm):
    title = _("Submit the roster")
    button = _("Submit")
    template = "armies/submit.html"
    report: Report | None = None

    def prepare(self, army_id: UUID) -> None:
        army_state, viewer = access.as_owner_or_organiser(self.user, army_id, lock=False)
        self.about_army(army_state)
        if viewer.owns(army_state):
            self.back = reverse("army", args=[army_id])
        if viewer.sees_draft(army_state):
            draft = seals.roster_numbered(army_state, army_state.draft.battle, army_state.draft.battle)
            self.notes = before_submitting(army_state.draft, army_state.report)
            self.report = draft.report
            self.changes = seals.changes_to(draft, draft.number - 1) if draft.number > 1 else None

    def submit(self) -> HttpResponse | None:
        """The builder's button submits at once, unless there is something to read first."""
        if "unseen" in self.data and (self.notes or not self.report or self.report.problems):
            return redirect("submit", self.army_id)
        return super().submit()

    def act(self) -> str:
        submissions.submit(self.user, self.army_id)
        messages.success(self.request, gettext("The roster is submitted. Changing it before the battle withdraws it."))
        return reverse("campaign", args=[self.army_state.army.circle_id])


class Return(ArmyForm):
    title = _("Return the roster")
    button = _("Return it to the player")
    comment = notes_field(_("What should change"))

    def prepare(self, army_id: UUID) -> None:
        self.about_army(access.as_organiser(self.user, army_id, lock=False)[0])

    def act(self) -> None:
        submissions.send_back(self.user, self.army_id, self.wish(submissions.Return))


class Waive(ArmyForm):
    title = _("Waive a problem")
    button = _("Waive")
    intro = _("The waiver shows on the roster, and stands until you revoke it. It does not cover a problem that grows.")
    reason = notes_field(_("Reason"))

    def prepare(self, army_id: UUID) -> None:
        self.about_army(access.as_organiser(self.user, army_id, lock=False, sight=True)[0])
        errors = worded(self.army_state.report, self.army_state.draft.rules).errors
        choices = [(f"{problem.code} {problem.subject}", problem.message) for problem in errors]
        self.fields["problem"] = forms.ChoiceField(label=_("Problem"), choices=choices, widget=forms.RadioSelect)

    def act(self) -> None:
        code, _space, subject = self.cleaned_data["problem"].partition(" ")
        submissions.waive(self.user, self.army_id, self.wish(submissions.NewWaiver, code=code, subject=subject))


def dice_fields(army: Army, rolled: Rolled | None = None) -> dict[str, forms.Field]:
    """A characteristic is entered as its die and modifier, which is how it lies on the table."""
    rules, dice = army.rules, army.rules.characters
    throws = [
        (f"{face} {modifier}", f"{face} {signed(modifier)} = {face + modifier}" if modifier else str(face))
        for modifier in sorted(set(dice.modifiers), reverse=True)
        for face in range(1, dice.die + 1)
    ]
    fields: dict[str, forms.Field] = {}
    for entry in rules.characteristics:
        modifier = rolled.modifiers[entry.key] if rolled and rolled.modifiers else None
        thrown = f"{rolled.characteristics[entry.key] - modifier} {modifier}" if rolled and modifier is not None else ""
        fields[f"die-{entry.key}"] = forms.ChoiceField(label=label(entry), choices=[("", "—"), *throws], initial=thrown)
    held = rolled.traits if rolled else ()
    traits = [("", "—"), *((trait.key, label(trait)) for trait in offered(rules.traits, *held))]
    for n in range(min(max(trait_counts(army)), len(rules.traits))):
        title = gettext("Trait {number}").format(number=n + 1)
        fields[f"trait-{n}"] = forms.ChoiceField(
            label=title, choices=traits, required=False, initial="".join(held[n : n + 1])
        )
    return fields


def rolled_from(data: dict[str, Any]) -> dict[str, Any]:
    throws = {name[4:]: [*map(int, value.split())] for name, value in data.items() if name.startswith("die-")}
    return {
        "characteristics": {key: face + modifier for key, (face, modifier) in throws.items()},
        "modifiers": {key: modifier for key, (_face, modifier) in throws.items()},
        "traits": [value for name, value in data.items() if name.startswith("trait-") and value],
    }


class TableDice(ArmyForm):
    title = _("Enter table dice")
    button = _("Save the roll; it is final")

    def prepare(self, army_id: UUID) -> None:
        request_id, character_id = self.request.GET.get("request"), self.request.GET.get("character", "")
        army_state, viewer = access.as_organiser(self.user, army_id, lock=False, sight=not request_id)
        self.about_army(army_state)
        request = rolls.find_request(army_state, request_id) if request_id else None
        if not request and not character_id:
            raise not_found()
        character = find_character(army_state.draft, request.character if request else character_id)
        self.which = {"request": request_id} if request else {"character": character_id}
        if request:
            self.back = reverse("campaign", args=[army_state.army.circle_id])
        if viewer.sees_draft(army_state):
            self.about += f" · {character.tag}"
        if request and request.characteristic:
            sides = army_state.draft.rules.characters.die
            self.fields["die"] = forms.IntegerField(
                label=_("The die of the favour’s re-roll"), min_value=1, max_value=sides
            )
        else:
            modifiers = ", ".join(map(signed, army_state.draft.rules.characters.modifiers))
            self.intro = gettext("Each of these modifiers goes to one characteristic: {modifiers}.").format(
                modifiers=modifiers
            )
            self.add_group(_("The dice"), dice_fields(army_state.draft))

    def act(self) -> None:
        thrown = {} if "die" in self.fields else {"rolled": rolled_from(self.cleaned_data)}
        rolls.roll_as_organiser(self.user, self.army_id, self.wish(rolls.OrganisersRoll, **self.which, **thrown))
