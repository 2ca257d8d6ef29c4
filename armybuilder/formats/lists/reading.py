"""A whole list, from its text to its entries."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

import regex

from armybuilder.rules import limits
from armybuilder.rules.army import Adjustments, Rulings, Works
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.merging import Fields, Listed
from armybuilder.rules.reading import Fault, Unreadable, read, shown
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import BUDGETS, UNIT_PARTS, Name, Value

from .entries import Doubt, RowReader, stated_points
from .rows import Row, from_cell
from .table import table_rows
from .typed import typed_rows
from .vocabulary import PARTS, SECTIONS, Vocabulary

_MOST_ENTRIES = limits.UNITS + limits.CHARACTERS + limits.LIST
_TOO_MANY = Fault(code="too_many_entries", found=str(limits.UNITS), limit=limits.CHARACTERS)
_CLEARED_WHEN_LEFT_OUT = ("title", "notes", "steadfast", "onna_bugeisha", "leads", "raises", "traits", "skills")


class _Names(Value):
    name: Name = ""
    general: Name = ""


@dataclass
class Reading:
    """`heading` has the army's own fields, as far as the list gives them."""

    heading: Fields = field(default_factory=dict)
    title: str = ""
    # Each entry's row, kind and fields.
    entries: list[tuple[Row, str, Fields]] = field(default_factory=list)
    # Each stated sum's row, its part if it has one, and its points.
    totals: list[tuple[Row, str, Decimal]] = field(default_factory=list)
    passed_over: list[Row] = field(default_factory=list)

    def of(self, kind: str) -> list[Fields]:
        return [fields for _row, own, fields in self.entries if own == kind]

    @property
    def listed(self) -> Listed:
        works: dict[str, Counter[str]] = {budget: Counter() for budget in BUDGETS}
        for work in self.of("work"):
            works[work["part"]][work["work"]] += work["count"]
        return Listed(self.of("unit"), self.of("character"), read(Works, works))


def _numbered_afresh(rows: list[Row]) -> bool:
    """Numbers that start again under each heading count lines, not units."""
    first = {row.cells["part"]: number for row in reversed(rows) if (number := row.cells.get("number"))}
    return len(first) > 1 and set(first.values()) == {"1"}


def _rows(text: str, vocabulary: Vocabulary) -> list[Row]:
    table = table_rows(text, vocabulary)
    rows: list[Row] = []
    entries = 0
    for row in table or typed_rows(text, vocabulary):
        rows.append(row)
        entries += not row.header
        if entries > _MOST_ENTRIES or len(rows) > 3 * _MOST_ENTRIES:
            raise Unreadable(_TOO_MANY)
    given = {column for row in rows for column in row.cells}
    # Our own lists have profiles, and their numbers are always the units' own.
    if "profile" not in given and _numbered_afresh(rows):
        for row in rows:
            row.cells.pop("number", None)
    if table:
        return rows
    # A detail that some line gives is one that the list speaks of. One of our own speaks of all.
    for row in rows:
        row.cells = {column: "" for column in _CLEARED_WHEN_LEFT_OUT if given & {column, "profile"}} | row.cells
    return rows


def read_list(text: str, rules: RuleSet, answers: Mapping[str, str]) -> Reading:
    vocabulary, reading = Vocabulary(rules), Reading()
    rows = _rows(text, vocabulary)
    doubts: list[Fault] = []
    for row in rows:
        reader = RowReader(row, rules, vocabulary, answers)
        try:
            if reader.skipped:
                reading.passed_over.append(row)
            else:
                _take(reading, row, reader)
        except Unreadable as error:
            fault = error.faults[0]
            doubts.append(fault if isinstance(fault, Doubt) else reader.doubt(fault))
    if doubts:
        raise Unreadable(*doubts)
    if len(reading.of("unit")) > limits.UNITS or len(reading.of("character")) > limits.CHARACTERS:
        raise Unreadable(_TOO_MANY)
    if not reading.entries and "clan" not in reading.heading:
        raise Unreadable(Fault(code="no_entries"))
    return reading


def _take(reading: Reading, row: Row, reader: RowReader) -> None:
    value = row.cells.get("value", "")
    if clan := value if row.header == "clan" else row.cells.get("clan"):
        key = reader.one(regex.sub(r"\s*\(.*", "", clan), ["clan"]).key
        if reading.heading.setdefault("clan", key) != key:
            raise Unreadable(Fault(code="two_clans", found=shown(clan)))
    match row.header:
        case "":
            reading.entries.append((row, *reader.read()))
        case "army" | "general":
            given = {"name" if row.header == "army" else "general": from_cell(value)}
            reading.heading |= read(_Names, given).model_dump(include=set(given))
        case "rulings":
            flags = {"true": True, "false": False}
            reading.heading["rulings"] = read(Rulings, {key: flags.get(text, text) for key, text in _pairs(value)})
        case "adjustments":
            sums = {PARTS.find(key) or key: typed_number(text) for key, text in _pairs(value)}
            reading.heading["adjustments"] = read(Adjustments, sums)
        case "total" | "part":
            part = PARTS.find(value) if row.header == "part" else None
            if row.header == "part" and value and not (part or SECTIONS.find(value)):
                row.cells["part"] = value
                part = reader.part(UNIT_PARTS)
            if (points := stated_points(value if row.header == "total" else row.cells.get("points", ""))) is not None:
                reading.totals.append((row, part or "", points))
        case "overlong":
            raise Unreadable(Fault(code="extra_cells"))
        case "unclear":
            raise Unreadable(Fault(code="ambiguous", found=shown(value)))
        case "aside":
            reading.passed_over.append(row)
        case "title":
            if reading.title:
                reading.passed_over.append(row)
            reading.title = reading.title or from_cell(value)[: limits.NAME]


def _pairs(text: str) -> Iterable[tuple[str, str]]:
    return ((key.strip(), value.strip()) for key, _equals, value in (pair.partition("=") for pair in text.split(";")))
