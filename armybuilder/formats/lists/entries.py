"""Turns rows into units, characters and works. What is not certain is never guessed, but named as a doubt."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from hashlib import sha256
from typing import Any

import regex

from armybuilder.rules import limits
from armybuilder.rules.army import Character, Rolled, Unit
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.merging import Fields
from armybuilder.rules.reading import Fault, Unreadable, read, refuse_any, shown
from armybuilder.rules.references import roll_faults
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import BUDGETS, UNIT_PARTS, Count, Value

from .rows import Row, from_cell
from .vocabulary import OTHERS, PARTS, TYPES, Thing, Vocabulary

SKIP = "skip"
_OF_UNITS = ("upgrade", "flag")
_OF_CHARACTERS = ("office", "flag", "trait", "skill", "part")
# "morale x2" and "+2 morale" say more than the one upgrade that their words name.
_REPEATED = regex.compile(r"(?<!\p{L})(?:[xх]\s?[2-9]|×(?!\s?1\b))|(?<![\w(])\+?[2-9]\s?[xх×]?\s*\p{L}")
_SIGNED = r"[+−-]?\d{1,6}"
_VALUE = regex.compile(rf"[\s:=]*({_SIGNED})(?:\s*\(({_SIGNED})\))?")


class Doubt(Fault):
    """A fault of one row, which an answer can settle: one of `answers`, or "skip" to leave the row out."""

    id: str
    source: str
    answers: tuple[str, ...] = ()


class _Pieces(Value):
    count: Count


def stated_points(text: str) -> Decimal | None:
    number = regex.search(r"\d{1,9}(?:[.,]\d{1,6})?", text)
    return Decimal(number[0].replace(",", ".")) if number else None


class RowReader:
    def __init__(self, row: Row, rules: RuleSet, vocabulary: Vocabulary, answers: Mapping[str, str]) -> None:
        self.row, self.rules, self.vocabulary, self.answers = row, rules, vocabulary, answers
        self.cells = row.cells

    def _id(self, about: str) -> str:
        # By the row's text, so that an answer outlives the editing of other rows.
        return sha256(ascii((self.row.source, self.cells.get("part"), about)).encode()).hexdigest()[:12]

    def doubt(self, fault: Fault, about: str = "", options: Collection[Thing] = ()) -> Doubt:
        choices = tuple(map(self.vocabulary.label, options)) or fault.choices
        return Doubt(
            **{**dict(fault), "place": str(self.row.line), "choices": choices},
            id=f"{self._id('')}-{self._id(about)}",
            source=self.row.source[:200],
            answers=tuple(":".join(thing) for thing in options),
        )

    @property
    def skipped(self) -> bool:
        return any(answer == SKIP and key.startswith(self._id("")) for key, answer in self.answers.items())

    def _settled(self, code: str, text: str, options: Collection[Thing]) -> Thing:
        doubt = self.doubt(Fault(code=code, found=shown(text)), code + text, options)
        if (answer := self.answers.get(doubt.id)) not in doubt.answers:
            raise Unreadable(doubt)
        return Thing(*str(answer).split(":"))

    def one(self, text: str, kinds: Collection[str]) -> Thing:
        found = self.vocabulary.candidates(text[:400], kinds)
        if len(found) == 1:
            return found[0]
        if found:
            return self._settled("ambiguous", text, found)
        return self._settled("not_understood", text, self.vocabulary.suggestions(text, kinds))

    def _all(self, column: str, *kinds: str) -> list[Thing]:
        text = self.cells.get(column, "")[: limits.NOTES]
        if OTHERS.find(text) == "no":
            return []
        found = self.vocabulary.scan(text, kinds)
        if text.strip() and not found:
            return [self.one(text, kinds)]
        return [word.thing or self.one(word.text, kinds) for word in found]

    def _keys(self, column: str, kind: str) -> tuple[str, ...]:
        return tuple(thing.key for thing in self._all(column, kind))

    def part(self, allowed: Collection[str]) -> str:
        text = self.cells.get("part", "")
        named = [word.thing.key for word in self.vocabulary.scan(text[:80], ["part"]) if word.thing]
        part = PARTS.find(text) or (named[0] if len(named) == 1 else "")
        options = [Thing("part", key) for key in allowed]
        return part if part in allowed else self._settled("which_part", "", options).key

    def _flag(self, column: str) -> bool:
        text = self.cells[column]
        answer = OTHERS.find(text) if text else "no"
        if answer not in ("yes", "no"):
            self.one(text, ["flag"])
        return answer != "no"

    def _count(self) -> Any:
        text = regex.sub(r"^[xх×]\s*|\s*[xх×]$|\s*\p{L}{2,}\.?$", "", self.cells.get("count", ""))
        if not text:
            raise Unreadable(Fault(code="no_count"))
        return typed_number(text)

    def _texts(self, *columns: str) -> Fields:
        """An empty name is none given, but other empty cells say that there is nothing."""
        given = [c for c in columns if c in self.cells and (self.cells[c] or c not in ("name", "id"))]
        return {column: from_cell(self.cells[column]) for column in given}

    def read(self) -> tuple[str, Fields]:
        """The row's kind and fields."""
        text = self.cells.get("type", "")
        offices = any(word.kind == "office" for word in self.vocabulary.scan(text[:400], ("office", *TYPES)))
        if offices:
            self.cells = {**self.cells, "office": text}
        staffed = any(
            w.thing
            for c in ("upgrades", "office")
            for w in self.vocabulary.scan(self.cells.get(c, "")[:400], ["office"])
        )
        if offices or (staffed and not text):
            return "character", self._character()
        thing = self.one(text or from_cell(self.cells.get("name", "")) or self.row.source, TYPES)
        if thing.kind == "character":
            return "character", self._character()
        unfit = ["office", "leads", "roll", "raises", "traits", "skills", *["upgrades"] * (thing.kind == "work")]
        for column in unfit:
            self._all(column)
        if thing.kind == "troop":
            return "unit", self._unit(thing.key)
        return "work", {"part": self.part(BUDGETS), "work": thing.key, **dict(read(_Pieces, {"count": self._count()}))}

    def _unit(self, troop: str) -> Fields:
        fields = {"part": self.part(UNIT_PARTS), "troop": troop, "figures": self._count()}
        fields |= self._texts("name", "title", "notes")
        if number := self.cells.get("number", "").strip("#№. "):
            fields["number"] = typed_number(number)
        if "steadfast" in self.cells:
            fields["steadfast"] = self._flag("steadfast")
        if "upgrades" in self.cells:
            if _REPEATED.search(self.cells["upgrades"]):
                raise Unreadable(Fault(code="not_understood", found=shown(self.cells["upgrades"])))
            extras = self._all("upgrades", *_OF_UNITS)
            fields["upgrades"] = tuple(thing.key for thing in extras if thing.kind == "upgrade")
            fields |= {thing.key: True for thing in extras if thing.kind == "flag"}
        read(Unit, {"number": 1, **fields})
        return fields

    def _character(self) -> Fields:
        if self.cells.get("count") and self._count() != 1:
            raise Unreadable(Fault(code="one_character", found=shown(self.cells["count"])))
        fields = self._texts("id", "name", "notes")
        fields |= {column: self._keys(column, column[:-1]) for column in ("traits", "skills") if column in self.cells}
        if "onna_bugeisha" in self.cells:
            fields["onna_bugeisha"] = self._flag("onna_bugeisha")
        if "office" in self.cells:
            fields["office"] = None
        if "leads" in self.cells:
            leads = regex.search(r"\d{1,9}", self.cells["leads"])
            fields["leads"] = int(leads[0]) if leads else self.cells["leads"].strip("–—- ") or None
        if "raises" in self.cells:
            fields["raises"] = {key: value for key, (value, _modifier) in self._values("raises").items()}
        if self.cells.get("roll"):
            fields["rolled"] = self._rolled()
        for thing in (*self._all("office", *_OF_CHARACTERS, "character"), *self._all("upgrades", *_OF_CHARACTERS)):
            if thing.kind in ("trait", "skill"):
                fields[f"{thing.kind}s"] = (*fields.get(f"{thing.kind}s", ()), thing.key)
            elif thing.kind == "flag":
                fields[thing.key] = True
            elif thing.kind != "character":
                if fields.get(thing.kind) not in (None, thing.key):
                    both = [Thing(thing.kind, fields[thing.kind]), thing]
                    thing = self._settled("ambiguous", self.row.source, both)
                fields[thing.kind] = thing.key
        fields["part"] = fields.get("part") or self.part((*BUDGETS, "clan"))
        read(Character, {"id": "new", **fields})
        return fields

    def _values(self, column: str) -> dict[str, tuple[int, int | None]]:
        """As "Command 4 (+1), Tactics 2 (0)"."""
        text, values = self.cells[column][: limits.NOTES].replace("−", "-"), {}
        for word in self.vocabulary.scan(text, ["characteristic"]):
            key, value = self.one(word.text, ["characteristic"]).key, _VALUE.match(text, word.end)
            if not value or key in values:
                raise Unreadable(Fault(code="not_understood", found=shown(text)))
            values[key] = (int(value[1]), int(value[2]) if value[2] else None)
        if not values:
            self._all(column)
        return values

    def _rolled(self) -> Rolled:
        values = self._values("roll")
        modifiers = {key: modifier for key, (_value, modifier) in values.items() if modifier is not None}
        fields: Fields = {
            "characteristics": {key: value for key, (value, _modifier) in values.items()},
            "modifiers": modifiers or None,
            "traits": self._keys("rolled_traits", "trait"),
        }
        for favour in filter(str.strip, self.cells.get("favour", "").split(";")):
            was, _arrow, now = favour.replace("->", "→").replace("−", "-").partition("→")
            if number := regex.search(rf"\s({_SIGNED})\s*$", was):
                key = self.one(was[: number.start()], ["characteristic"]).key
                fields["reroll"] = {"characteristic": key, "was": int(number[1]), "rolled": typed_number(now)}
            else:
                fields["swap"] = {"was": self.one(was, ["trait"]).key, "chosen": self.one(now, ["trait"]).key}
        rolled = read(Rolled, fields)
        if missing := [key for key in self.rules.characteristic if key not in values]:
            labels = ", ".join(self.vocabulary.label(Thing("characteristic", key)) for key in missing)
            raise Unreadable(Fault(code="roll_incomplete", found=labels))
        refuse_any(roll_faults("", rolled, self.rules))
        return rolled
