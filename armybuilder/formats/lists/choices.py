"""What the player has said about a list. It goes before whatever the reader would make of it."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from pydantic import Field

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, refuse_any, unknown
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import RESERVE, Count, Flag, Key, Name, Several, Value

# Answers that fit beside a question's own: to leave out its line, or only the word that it asks about.
SKIP = "skip"
OMIT = "omit"


class LineChoice(Value):
    """What is not given is read from the line."""

    kind: Literal["unit", "character", "work", "heading", "skip", "keep"] | None = Field(
        None, description="`keep` reads the line as it is written, even if it is hidden or struck out."
    )
    part: Literal["base", "core", "reinforcement", "clan"] | None = None
    troop: Key | None = None
    work: Key | None = None
    count: Count | None = Field(None, description="Figures in the unit, or pieces of a work.")
    copies: Annotated[int, Field(strict=True, ge=1, le=limits.UNITS)] | None = Field(
        None, description="How many such units or characters the line stands for."
    )
    upgrades: Several[Key] | None = None
    office: Name | None = Field(None, description="An office's key, `reserve`, or empty for none.")
    name: Name | None = None

    @property
    def entry_kind(self) -> str:
        """Empty if it does not say."""
        if self.kind in ("unit", "character", "work"):
            return self.kind
        if self.troop:
            return "unit"
        if self.work:
            return "work"
        return "character" if self.office is not None else ""


class Choices(Value):
    answers: dict[Key, Key] = Field({}, description="For a fault's `id`, one of its `answers`, or `skip`.")
    lines: dict[Key, LineChoice] = Field({}, description="For a line's `id`, what it means.")
    columns: dict[Key, Key] = Field({}, description="For a column's `id`, one of the `column_meanings`.")
    sheets: dict[Key, Flag] = Field({}, description="For a sheet's `id`, whether to read it.")

    def with_line(self, line_id: str, choice: LineChoice) -> "Choices":
        """The choice replaces an answer that left the line out."""
        answers = {key: answer for key, answer in self.answers.items() if (line_of(key), answer) != (line_id, SKIP)}
        return self.but(answers=answers, lines=self.lines | {line_id: choice})

    def without_line(self, line_id: str) -> "Choices":
        answers = {key: answer for key, answer in self.answers.items() if line_of(key) != line_id}
        lines = {key: choice for key, choice in self.lines.items() if key != line_id}
        return self.but(answers=answers, lines=lines)


def line_of(question_id: str) -> str:
    return question_id.partition("-")[0]


def check_choices(choices: Choices, rules: RuleSet, column_meanings: Collection[str]) -> None:
    refuse_any(_unknown_keys(choices, rules, column_meanings))


def _unknown_keys(choices: Choices, rules: RuleSet, column_meanings: Collection[str]) -> Iterator[Fault]:
    for column_id, meaning in choices.columns.items():
        if meaning != SKIP and meaning not in column_meanings:
            yield unknown(f"columns.{column_id}", meaning, [*column_meanings, SKIP])
    for line_id, choice in choices.lines.items():
        given = [
            ("troop", choice.troop, list(rules.troop)),
            ("work", choice.work, list(rules.work)),
            ("office", choice.office, [*rules.office, RESERVE]),
            *(("upgrades", key, list(rules.upgrade)) for key in choice.upgrades or ()),
        ]
        for name, key, known in given:
            if key and key not in known:
                yield unknown(f"lines.{line_id}.{name}", key, known)
