"""The import page's forms. All that the player has chosen travels in one field, however long the list is."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from armybuilder.formats.importing import text_of
from armybuilder.formats.lists.choices import SKIP, Choices, LineChoice
from armybuilder.formats.lists.overview import ListLine
from armybuilder.rules import limits
from armybuilder.rules.reading import read
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.rules.values import RESERVE
from armybuilder.wording.terms import PARTS, label, office_label


class ListForm(forms.Form):
    text = forms.Field(required=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    clan = forms.ChoiceField(label=_("Clan, if the list names none"), required=False)
    choices = forms.CharField(required=False)
    # The line whose form was open, and what is to be done with that form.
    editing = forms.CharField(required=False)
    line_action = forms.ChoiceField(required=False, choices=[(key, key) for key in ("save", "reset", "cancel")])
    # The line whose form is to be opened.
    edit = forms.CharField(required=False)
    # The digest of the preview that the player accepts.
    apply = forms.CharField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clans = [(clan.key, label(clan)) for clan in standard().clans]
        self.fields["clan"].choices = [("", "—"), *clans]  # type: ignore[attr-defined]

    def clean_choices(self) -> Choices:
        try:
            return Choices.model_validate_json(self.cleaned_data["choices"] or "{}")
        except ValidationError:
            raise forms.ValidationError(gettext("The request could not be understood.")) from None

    def list_text(self) -> str:
        if upload := self.cleaned_data["file"]:
            return text_of(upload.read(limits.FILE_BYTES + 1))[0]
        # A browser sends each line break as two bytes, which would take a file that fitted over the limit.
        return str(self.cleaned_data["text"] or "").replace("\r\n", "\n")

    def all_choices(self) -> Choices:
        """The earlier ones, with this submission's answers, columns and sheets."""
        earlier = self.cleaned_data["choices"]
        sheets = {sheet_id: answer == "read" for sheet_id, answer in self._named("sheet-").items()}
        given = {
            "answers": earlier.answers | self._named("answer-"),
            "columns": earlier.columns | self._named("column-"),
            "sheets": earlier.sheets | sheets,
        }
        return read(Choices, given).but(lines=earlier.lines)

    def _named(self, prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): value for name, value in self.data.items() if name.startswith(prefix) and value
        }


class LineForm(forms.Form):
    """What one line means."""

    prefix = "line"
    use_required_attribute = False

    what = forms.ChoiceField(label=_("This line is"), required=False)
    part = forms.ChoiceField(label=_("Part"), required=False)
    count = forms.IntegerField(label=_("How many"), required=False, min_value=0, max_value=limits.COUNT)
    copies = forms.IntegerField(label=_("Copies"), required=False, min_value=1, max_value=limits.UNITS)
    upgrades = forms.MultipleChoiceField(label=_("Upgrades"), required=False, widget=forms.CheckboxSelectMultiple)
    office = forms.ChoiceField(label=_("Office"), required=False)
    name = forms.CharField(label=_("Name"), required=False, max_length=limits.NAME)

    def __init__(self, rules: RuleSet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        options = {
            "what": [
                ("", gettext("As it is written")),
                *((f"troop:{troop.key}", label(troop)) for troop in rules.troops),
                *((f"work:{key}", label(work)) for key, work in rules.work.items()),
                ("character", gettext("A character")),
                ("heading", gettext("A heading")),
                (SKIP, gettext("Left out")),
            ],
            "part": [("", gettext("As its heading says")), *PARTS.items()],
            "upgrades": [(key, label(upgrade)) for key, upgrade in rules.upgrade.items()],
            "office": [("", "—"), *((key, office_label(rules, key)) for key in (*rules.office, RESERVE))],
        }
        for name, choices in options.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        # What the player left alone goes on following the list's text.
        for field in self.fields.values():
            field.show_hidden_initial = True

    @classmethod
    def of(cls, line: ListLine, rules: RuleSet) -> "LineForm":
        initial = line.model_dump(include={"part", "count", "copies", "upgrades", "office", "name"})
        if line.troop:
            initial["what"] = f"troop:{line.troop}"
        elif line.work:
            initial["what"] = f"work:{line.work}"
        elif line.kind in ("character", SKIP) or (line.kind == "heading" and line.part):
            initial["what"] = line.kind
        return cls(rules, initial=initial)

    def clean(self) -> None:
        kind, part = self.cleaned_data.get("what", "").partition(":")[0], self.cleaned_data.get("part")
        if kind in ("troop", "work") and self.cleaned_data.get("count") is None and "count" not in self.errors:
            self.add_error("count", gettext("Say how many."))
        allowed = {
            "troop": ("", "base", "core", "reinforcement"),
            "work": ("", "core", "reinforcement"),
            "character": ("", "core", "reinforcement", "clan"),
            "heading": tuple(PARTS),
        }
        if kind in allowed and part not in allowed[kind]:
            named = ", ".join(str(PARTS[key]) for key in allowed[kind] if key)
            self.add_error("part", gettext("These fit: {choices}.").format(choices=named))

    def choice(self, earlier: LineChoice) -> LineChoice:
        data, changed = self.cleaned_data, self.changed_data
        kind, _colon, key = data["what"].partition(":")
        if kind in ("", SKIP):
            return LineChoice(kind=kind or "keep")
        if kind == "heading":
            return LineChoice(kind=kind, part=data["part"])
        choice = LineChoice(copies=data["copies"] or 1, part=earlier.part, name=earlier.name)
        if "part" in changed or "what" in changed:
            choice = choice.but(part=data["part"] or None)
        if "name" in changed:
            choice = choice.but(name=data["name"])
        if kind == "character":
            return choice.but(kind="character", office=data["office"])
        if kind == "work":
            return choice.but(kind="work", work=key, count=data["count"])
        return choice.but(kind="unit", troop=key, count=data["count"], upgrades=tuple(data["upgrades"]))
