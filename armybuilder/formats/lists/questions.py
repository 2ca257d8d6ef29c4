"""What is not certain is never guessed, but asked."""

import re
from collections.abc import Collection, Mapping

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable, shown

from .choices import OMIT
from .lines import LONGEST_LINE
from .rows import Row, short_id
from .vocabulary import OTHERS, PARTS, Thing, Vocabulary


class Doubt(Fault):
    """A fault of one row, which an answer can settle: one of `answers`, or "skip" to leave the row out."""

    id: str
    line_id: str
    source: str
    sheet: str = ""
    answers: tuple[str, ...] = ()
    # Whether "omit" answers it too.
    can_omit: bool = False


class Asker:
    """Finds what a row's words name. Where it cannot, it takes the player's answer, or raises the question."""

    def __init__(self, row: Row, vocabulary: Vocabulary, answers: Mapping[str, str]) -> None:
        self.row, self.vocabulary, self.answers = row, vocabulary, answers

    def doubt(self, fault: Fault, options: Mapping[str, str] = {}) -> Doubt:
        """`options` has each answer's label."""
        if isinstance(fault, Doubt):
            return fault
        return Doubt(
            **dict(fault.but(place=str(self.row.line), choices=tuple(options.values()) or fault.choices)),
            id=f"{self.row.id}-{short_id(fault.code, fault.found)}",
            line_id=self.row.id,
            source=self.row.source[:200],
            sheet=self.row.sheet,
            answers=tuple(options),
        )

    def ask(self, code: str, text: str, options: Mapping[str, str], can_omit: bool = False) -> str:
        doubt = self.doubt(Fault(code=code, found=shown(text)), options).but(can_omit=can_omit)
        answer = self.answers.get(doubt.id, "")
        if can_omit and answer == OMIT:
            self.row.unread.append(text)
        elif answer not in options:
            raise Unreadable(doubt)
        return answer

    def choose(self, code: str, text: str, things: Collection[Thing], can_omit: bool = False) -> Thing:
        options = {":".join(thing): self.vocabulary.label(thing) for thing in things}
        kind, _colon, key = self.ask(code, text, options, can_omit).partition(":")
        return Thing(kind, key)

    def one(self, text: str, kinds: Collection[str], can_omit: bool = False) -> Thing:
        found = self.vocabulary.candidates(text[:LONGEST_LINE], kinds)
        if len(found) == 1:
            return found[0]
        if found:
            return self.choose("ambiguous", text, found, can_omit)
        return self.choose("not_understood", text, self.vocabulary.suggestions(text, kinds), can_omit)

    def several(self, text: str, kinds: Collection[str]) -> list[Thing]:
        if not text.strip() or OTHERS.find(text) == "no":
            return []
        found = self.vocabulary.scan(text[: limits.NOTES], kinds)
        if len(text) > limits.NOTES:
            self.row.unread.append(text[limits.NOTES :])
        things = [word.thing or self.one(word.text, kinds, can_omit=True) for word in found]
        if not found:
            things = [self.one(text, kinds, can_omit=True)]
        return [thing for thing in things if thing.kind != OMIT]

    def flag(self, text: str) -> bool:
        answer = OTHERS.find(text) if text else "no"
        if answer in ("yes", "no"):
            return answer == "yes"
        return self.one(text, ["flag"], can_omit=True).kind != OMIT

    def part(self, text: str, allowed: Collection[str]) -> str:
        part = PARTS.find(text)
        found = self.vocabulary.scan(text[:LONGEST_LINE], ["part"])
        named = [word.thing.key for word in found if word.thing]
        if not part and len(named) == 1:
            part = named[0]
            if len(found) > 1 or any(map(str.isdigit, re.sub(r"^\d[.)]", "", text))):
                self.row.unread.append(text)
        if part and part in allowed:
            return part
        return self.choose("which_part", text, [Thing("part", key) for key in allowed]).key
