"""Turns a row's cells into a unit, a character or field works."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

import regex
from django.utils.translation import gettext as _

from armybuilder.rules import limits
from armybuilder.rules.army import Character, Unit, blank_army
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.merging import Fields
from armybuilder.rules.prices import total, unit_lines
from armybuilder.rules.reading import Fault, Unreadable, read, shown
from armybuilder.rules.values import BUDGETS, UNIT_PARTS, Count, Value

from . import numbers, rolls, words
from .choices import OMIT, LineChoice
from .extras import DENIAL, has_minus, is_undecided, split_raises, without_denied
from .lines import LONGEST_LINE
from .names import names_in, split_extras
from .questions import Asker, Doubt
from .rows import from_cell, is_quoted, joined
from .vocabulary import OTHERS, TYPES, WORD, Thing

_OF_UNITS = ("upgrade", "flag")
_OF_CHARACTERS = ("office", "flag", "trait", "skill", "part")
# "morale x2" and "+2 morale" say more than the one upgrade that their words name.
_REPEATED = regex.compile(r"(?<!\p{L})(?:[xх]\s?[2-9]|×(?!\s?1\b))|(?<![\w(])\+?[2-9]\s?[xх×]?\s*\p{L}")
# The cells that each kind of entry has a use for. A character's number only numbers its line.
_ANY = ("clan", "part", "number", "type", "count", "copies", "points")
_USED = {
    "unit": (*_ANY, "name", "weapon", "title", "notes", "upgrades", "steadfast", "profile"),
    "work": _ANY,
    "character": (
        *_ANY,
        "id",
        "name",
        "notes",
        "office",
        "upgrades",
        "leads",
        "onna_bugeisha",
        "raises",
        "traits",
        "skills",
        "roll",
    ),
}
# These would change a price, so they are asked about where an entry has no use for them.
_PRICED = ("upgrades", "office", "leads", "roll", "raises", "traits", "skills")


class _Pieces(Value):
    count: Count


@dataclass
class Entry:
    """While it has a doubt, its fields are only those that could be read."""

    kind: str = ""
    fields: Fields = field(default_factory=dict)
    copies: int = 1
    doubt: Doubt | None = None


class EntryReader:
    """`cells` are the row's own, with its details and its heading's part. An `exact` list is one of our own."""

    def __init__(self, cells: dict[str, str], choice: LineChoice, asker: Asker, exact: bool) -> None:
        self.cells, self.choice, self.asker, self.exact = cells, choice, asker, exact
        self.row, self.vocabulary = asker.row, asker.vocabulary
        self.entry = Entry()
        self.fields = self.entry.fields

    def read(self) -> Entry:
        self._run(self._own_doubt, self._name, self._kind)
        if self.entry.kind == "character":
            self._run(self._head_count, self._purchases, self._office_and_extras, self._roll, self._one_name)
            self._run(lambda: self._part((*BUDGETS, "clan")))
        elif self.entry.kind == "work":
            self.fields.pop("name", None)
            self._run(lambda: self._part(BUDGETS), self._count)
        else:
            self._run(lambda: self._part(UNIT_PARTS), self._count, self._unit_details, self._upgrades)
            self._run(self._count_or_price)
        self._run(self._copies, self._unused_cells, self._check)
        return self.entry

    def _run(self, *steps: Callable[[], None]) -> None:
        """Only the first doubt is asked, but the rest is read too, so that the player need not enter it."""
        for step in steps:
            try:
                step()
            except Unreadable as error:
                self.entry.doubt = self.entry.doubt or self.asker.doubt(error.faults[0])

    def _cell(self, column: str) -> str:
        return self.cells.get(column, "")

    def _own_doubt(self) -> None:
        if self.row.doubt and self.choice.count is None and self.choice.entry_kind != "character":
            raise Unreadable(Fault(code=self.row.doubt, found=shown(self.row.source)))

    def _name(self) -> None:
        name = self._cell("name")
        if not self.exact and not is_quoted(name):
            name, extras = split_extras(name[:LONGEST_LINE], self.vocabulary)
            if extras:
                self.cells["upgrades"] = joined(self._cell("upgrades"), extras)
        if self.choice.name:
            self.fields["name"] = self.choice.name
        elif name and self.choice.name is None:
            self.fields["name"] = from_cell(name)
            if self.row.typed and not self.exact and not is_quoted(name) and words.MUSING.search(name):
                del self.fields["name"]
                self._ask_if_meant(name)

    def _ask_if_meant(self, musing: str) -> None:
        if self.choice == LineChoice():
            self.asker.ask("ambiguous", self.row.source, {"keep": _("It is in the list")})
        self.row.unread.append(musing)

    def _kind(self) -> None:
        chosen = self.choice.entry_kind
        key = {"unit": self.choice.troop, "work": self.choice.work}.get(chosen)
        if key or chosen == "character":
            thing = Thing("troop" if chosen == "unit" else chosen, key or "")
        else:
            thing = self._type({"unit": ["troop"], "work": ["work"]}.get(chosen) or TYPES)
        self.entry.kind = "unit" if thing.kind == "troop" else thing.kind
        if thing.key:
            self.fields[thing.kind] = thing.key

    def _names_an_office(self, text: str) -> bool:
        return any(word.kind == "office" for word in self.vocabulary.scan(text[:LONGEST_LINE], ("office", *TYPES)))

    def _type(self, kinds: Collection[str]) -> Thing:
        text, weapon = self._cell("type"), self._cell("weapon")
        if "character" in kinds:
            if self._names_an_office(text):
                self.cells["office"] = joined(text, self._cell("office"))
                return Thing("character", "")
            if not text and (self._names_an_office(self._cell("upgrades")) or self._cell("office")):
                return Thing("character", "")
            if not text and self._names_an_office(self._cell("name")) and not self.row.typed:
                self.cells["office"] = self.fields.pop("name", "")
                return Thing("character", "")
        # In a table without a Type column, the names are the types.
        if "type" not in self.cells and not self.row.typed and self._cell("name"):
            text = self.cells.pop("name")
            self.fields.pop("name", None)
            if self.choice.name:
                self.fields["name"] = self.choice.name
        text = text or from_cell(self._cell("name")) or self.row.source
        # Cavalry is cavalry, whatever it carries.
        alone = self.vocabulary.candidates(text[:LONGEST_LINE], kinds)
        if weapon and len(alone) == 1 and not self.vocabulary.candidates(f"{text} {weapon}"[:LONGEST_LINE], kinds):
            self.row.unread.append(weapon)
        elif weapon:
            text = f"{text} {weapon}"
        thing = self.asker.one(text, kinds)
        if _numbers_in(weapon if self.row.typed else text):
            raise Unreadable(Fault(code="ambiguous", found=shown(text)))
        return thing

    def _part(self, allowed: Collection[str]) -> None:
        if self.choice.part in allowed:
            self.fields["part"] = self.choice.part
        elif self.fields.get("part") not in allowed:
            self.fields["part"] = self.asker.part(self._cell("part"), allowed)

    def _written_count(self) -> Any:
        text = regex.sub(r"^[xх×]\s*|\s*[xх×]$", "", self._cell("count"))
        # "12 figures", but not "2 units".
        said = WORD.findall(text[:LONGEST_LINE])
        if all(map(self.vocabulary.is_filler, said)) and not regex.search(words.UNIT, text, regex.I):
            text = regex.sub(r"\s*\p{L}+\.?$", "", text)
        if not text:
            raise Unreadable(Fault(code="no_count"))
        return typed_number(numbers.spelled_number(text))

    def _count(self) -> None:
        count = self._written_count() if self.choice.count is None else self.choice.count
        self.fields["count" if self.entry.kind == "work" else "figures"] = read(_Pieces, {"count": count}).count

    def _count_or_price(self) -> None:
        """The last number of "1 Cavalry 10" is taken for a price only if it could be one."""
        first, last = self.fields.get("figures", 0), self.row.other_count
        if self.entry.doubt or self.choice.count is not None or last <= first:
            return
        rules = self.vocabulary.rules
        unit = read(Unit, self.fields | {"number": 1, "part": "core"})
        price = total(unit_lines(blank_army(rules), unit))
        # A player's own sum may be a little off, but so small a unit is likelier a line's number.
        if last == price or (first > rules.units.small_figures and abs(last - price) < price / 3):
            return
        troop = self.vocabulary.label(Thing("troop", unit.troop))
        options = {str(count): f"{count} × {troop}" for count in (last, first)}
        if self.asker.ask("ambiguous", self.row.source, options) == str(last):
            self.fields["figures"] = last
            self.cells["points"] = "; ".join(one for one in self._cell("points").split("; ") if one != str(last))

    def _copies(self) -> None:
        written = {"copies": self.choice.copies or typed_number(self._cell("copies") or "1")}
        self.entry.copies = read(LineChoice, written).copies or 1

    def _texts(self, *columns: str) -> None:
        """An empty cell says that there is nothing."""
        for column in columns:
            if column in self.cells:
                self.fields[column] = from_cell(self.cells[column])

    def _unit_details(self) -> None:
        self._texts("title", "notes")
        noted = self.vocabulary.scan(self._cell("notes")[:LONGEST_LINE], ["upgrade"])
        # An upgrade among the notes is not bought, though it may be meant to be.
        if not self.exact:
            self.row.unread += [word.text for word in noted if word.thing]
        if number := self._cell("number").strip("#№.) "):
            self.fields["number"] = typed_number(number)
        if "steadfast" in self.cells:
            self.fields["steadfast"] = self.asker.flag(self.cells["steadfast"])

    def _extras(self, text: str, kinds: Collection[str]) -> list[Thing]:
        """A number among them is a price."""
        if len(text) > 2 * limits.NOTES:
            raise Unreadable(Fault(code="text_too_long", found=str(len(text)), limit=2 * limits.NOTES))
        text = without_denied(text, self.vocabulary).strip(" ,;.()")
        if _REPEATED.search(text) or self._is_denied(text, kinds):
            raise Unreadable(Fault(code="not_understood", found=shown(text)))
        text = self._without_minuses(text, kinds)
        if prices := _numbers_in(regex.sub(r"\+1\b|[xх×]\s?1\b", "", text)):
            self.cells["points"] = joined(self._cell("points"), *prices)
            text = words.POINTS_WORD.sub("", regex.sub(r"(?<!\w)\d+", "", text))
        return self.asker.several(text, kinds)

    def _without_minuses(self, text: str, kinds: Collection[str]) -> str:
        kept = text
        for word in reversed(self.vocabulary.scan(text, kinds)):
            if not has_minus(word, text):
                continue
            if self.asker.ask("ambiguous", f"-{word.text}", {"bought": _("Bought")}, can_omit=True) == OMIT:
                kept = kept[: word.start] + kept[word.end :]
        return kept if WORD.search(kept) or kept == text else ""

    def _is_denied(self, text: str, kinds: Collection[str]) -> bool:
        found = self.vocabulary.scan(text[:LONGEST_LINE], kinds)
        if is_undecided(found):
            return True
        return len(found) > 1 and any(not word.thing and DENIAL.fullmatch(word.text) for word in found)

    def _upgrades(self) -> None:
        if self.choice.upgrades is not None:
            self.fields["upgrades"] = self.choice.upgrades
            extras = [word.thing for word in self.vocabulary.scan(self._cell("upgrades"), ["flag"]) if word.thing]
        elif "upgrades" in self.cells:
            extras = self._extras(self.cells["upgrades"], _OF_UNITS)
            self.fields["upgrades"] = tuple(thing.key for thing in extras if thing.kind == "upgrade")
        else:
            return
        for thing in extras:
            if thing == Thing("flag", "steadfast"):
                self.fields["steadfast"] = True
            elif thing.kind == "flag":
                self.row.unread.append(self.vocabulary.label(thing))

    def _head_count(self) -> None:
        if self._cell("count") and not self.choice.copies and not self.choice.entry_kind and self._written_count() != 1:
            raise Unreadable(Fault(code="one_character", found=shown(self.cells["count"])))

    def _purchases(self) -> None:
        self._texts("notes")
        if self._cell("id"):
            self._texts("id")
        if "leads" in self.cells:
            self.fields["leads"] = self._leads()
        if "onna_bugeisha" in self.cells:
            self.fields["onna_bugeisha"] = self.asker.flag(self.cells["onna_bugeisha"])
        raises, rest = split_raises(self._cell("upgrades")[: 5 * LONGEST_LINE], self.vocabulary)
        if raises:
            self.cells["upgrades"] = rest
        if raises or "raises" in self.cells:
            values = rolls.values_in(joined(self._cell("raises"), raises), self.asker)
            self.fields["raises"] = {key: value for key, (value, _modifier) in values.items()}
        for column, kind in (("traits", "trait"), ("skills", "skill")):
            if column in self.cells:
                self.fields[column] = tuple(thing.key for thing in self._extras(self.cells[column], [kind]))

    def _leads(self) -> int | None:
        text = self.cells["leads"]
        found = regex.findall(r"\d{1,9}", text)
        if len(found) != 1 or any(not self.vocabulary.is_filler(word) for word in WORD.findall(text)):
            self.row.unread += [text.strip("–—- ")]
        return int(found[0]) if len(found) == 1 else None

    def _office_and_extras(self) -> None:
        fields = self.fields
        if "office" in self.cells:
            fields["office"] = None
        extras = self._extras(self._cell("upgrades"), _OF_CHARACTERS)
        if self.choice.office is None:
            extras = self._extras(self._cell("office"), (*_OF_CHARACTERS, "character")) + extras
        else:
            fields["office"] = self.choice.office or None
            extras = [thing for thing in extras if thing.kind != "office"]
        for thing in extras:
            if thing.kind in ("trait", "skill"):
                fields[f"{thing.kind}s"] = (*fields.get(f"{thing.kind}s", ()), thing.key)
            elif thing == Thing("flag", "onna_bugeisha"):
                fields["onna_bugeisha"] = True
            elif thing.kind == "flag":
                self.row.unread.append(self.vocabulary.label(thing))
            elif thing.kind in ("office", "part"):
                if fields.get(thing.kind) not in (None, thing.key):
                    thing = self.asker.choose(
                        "ambiguous", self.row.source, [Thing(thing.kind, fields[thing.kind]), thing]
                    )
                fields[thing.kind] = thing.key

    def _roll(self) -> None:
        if not self._cell("roll") or OTHERS.find(self.cells["roll"]) == "no":
            return
        rolled = self.fields["rolled"] = rolls.rolled_in(self.cells, self.asker)
        traits = self.fields.get("traits")
        # Beside a roll, a trait may have come with it, and then it is free.
        if traits and rolls.is_bare(self.cells["roll"]) and not rolled.traits and "rolled_traits" not in self.cells:
            named = ", ".join(self.vocabulary.label(Thing("trait", key)) for key in traits)
            options = {"rolled": _("Rolled"), "bought": _("Bought")}
            if self.asker.ask("rolled_or_bought", named, options) == "rolled":
                self.fields |= {"rolled": rolled.but(traits=traits), "traits": ()}

    def _one_name(self) -> None:
        name = self.fields.get("name", "")
        if self.exact or self.choice.name or is_quoted(self._cell("name")):
            return
        if len(names_in(name)) > 1:
            self.asker.ask("several_names", name, {"one": _("It is one name")})

    def _unused_cells(self) -> None:
        if not self.entry.kind:
            return
        used = _USED[self.entry.kind]
        if "rolled" in self.fields:
            used = (*used, "rolled_traits", "favour")
        for column, text in self.cells.items():
            if column in used or not text or OTHERS.find(text) == "no":
                continue
            if column in _PRICED and not self.choice.entry_kind:
                self.asker.ask("not_understood", text, {}, can_omit=True)
            else:
                self.row.unread.append(text)

    def _check(self) -> None:
        if self.entry.doubt:
            return
        if self.entry.kind == "unit":
            read(Unit, {"number": 1, **self.fields})
        elif self.entry.kind == "character":
            read(Character, {"id": "new", **self.fields})


def _numbers_in(text: str) -> list[str]:
    """Not those within a word, such as a key."""
    return numbers.ANY_NUMBER.findall(WORD.sub("", text))
