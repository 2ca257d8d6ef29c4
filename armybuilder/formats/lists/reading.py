"""A whole list, from its text to its entries. Each line is read, or asked about, or left out with a note."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from armybuilder.rules import limits
from armybuilder.rules.army import Works
from armybuilder.rules.merging import Fields, Listed
from armybuilder.rules.reading import Fault, Unreadable, read, shown
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import BUDGETS, UNIT_PARTS

from . import about, words
from .choices import SKIP, Choices, LineChoice, check_choices, line_of
from .columns import Column, meanings, missing_columns
from .entries import Entry, EntryReader
from .questions import Asker, Doubt
from .rows import TOO_MANY, Row, is_quoted, joined
from .sheets import Sheet, sheets_in
from .vocabulary import PARTS, Thing, Vocabulary

_CLEARED_WHEN_LEFT_OUT = ("title", "notes", "steadfast", "onna_bugeisha", "leads", "raises", "traits", "skills")
_IN_QUESTION = "\0"
# A detail adds to these. Any other cell is said once.
_LISTS = ("upgrades", "points", "raises", "traits", "rolled_traits", "skills", "type", "weapon")


@dataclass
class ReadLine:
    row: Row
    choice: LineChoice
    # The row's kind, or the player's: "skip" for a line that is left out.
    kind: str
    # The part that a heading begins, or that an entry stands under, as it is written.
    part: str = ""
    # For an entry, with those of its details.
    cells: dict[str, str] = field(default_factory=dict)
    entry: Entry | None = None
    doubt: Doubt | None = None
    # Its heading is in question. That one answer gives its part, so it does not ask for it too.
    waits: bool = False


@dataclass
class Reading:
    vocabulary: Vocabulary
    sheets: list[Sheet]
    lines: list[ReadLine] = field(default_factory=list)
    # The army's own fields, as far as the list gives them.
    heading: Fields = field(default_factory=dict)
    # Faults of no one line.
    faults: list[Fault] = field(default_factory=list)
    # Whether it is one of our own exports, whose names are read exactly as they stand.
    exact: bool = False

    @property
    def columns(self) -> list[Column]:
        return [column for sheet in self.sheets if sheet.is_read for one in sheet.headers for column in one.columns]

    @property
    def doubts(self) -> list[Doubt]:
        return [line.doubt for line in self.lines if line.doubt]

    def entries(self, kind: str) -> list[tuple[ReadLine, Fields]]:
        """Those that are settled, with a line that stands for several repeated."""
        found = []
        for line in self.lines:
            if line.entry and line.entry.kind == kind and not line.doubt and not line.waits:
                fields = line.entry.fields
                others = {key: value for key, value in fields.items() if key not in ("number", "name", "id")}
                found += [(line, fields)] + [(line, others)] * (line.entry.copies - 1)
        return found

    @property
    def listed(self) -> Listed:
        works: dict[str, Counter[str]] = {budget: Counter() for budget in BUDGETS}
        for _line, work in self.entries("work"):
            works[work["part"]][work["work"]] += work["count"]
        units = [fields for _line, fields in self.entries("unit")]
        characters = [fields for _line, fields in self.entries("character")]
        if len(units) > limits.UNITS or len(characters) > limits.CHARACTERS:
            raise Unreadable(TOO_MANY)
        return Listed(units, characters, read(Works, works))


def read_list(text: str, rules: RuleSet, choices: Choices) -> Reading:
    vocabulary = Vocabulary(rules)
    check_choices(choices, rules, meanings(vocabulary))
    reading = Reading(vocabulary, sheets_in(text, vocabulary, choices))
    for sheet in reading.sheets:
        if sheet.is_read:
            reading.faults += _faults_of(sheet)
            reading.lines += _Arranger(vocabulary, choices).arranged(sheet.rows)
    entries = [line for line in reading.lines if line.kind == "entry"]
    if len(entries) > 2 * (limits.UNITS + limits.CHARACTERS):
        raise Unreadable(TOO_MANY)
    reading.exact = _is_exact(reading)
    _complete(entries)
    for line in reading.lines:
        asker = Asker(line.row, vocabulary, choices.answers)
        if line.kind == "entry":
            line.entry = EntryReader(line.cells, line.choice, asker, reading.exact).read()
            line.doubt = line.doubt or line.entry.doubt
            if line.waits:
                line.entry.fields.pop("part", None)
        try:
            about.take(line.kind, line.row, asker, reading.heading)
        except Unreadable as error:
            line.doubt = line.doubt or asker.doubt(error.faults[0])
    return reading


def _faults_of(sheet: Sheet) -> list[Fault]:
    if sheet.fault:
        return list(sheet.fault.faults)
    for header in sheet.headers:
        if missing := missing_columns(header.meanings):
            found = ", ".join(words.written(words.COLUMNS, key) for key in missing)
            return [Fault(place=sheet.name, code="missing_columns", found=found)]
    return []


def _is_exact(reading: Reading) -> bool:
    """Our own exports end in remarks. They give profiles, or at least the army's name in quotes."""
    rows = [line.row for line in reading.lines]
    if not any(row.kind == "remark" for row in rows):
        return False
    if any(column.meaning == "profile" for column in reading.columns):
        return True
    return any("profile" in row.cells or (row.kind == "army" and is_quoted(row.cells["value"])) for row in rows)


def _complete(entries: list[ReadLine]) -> None:
    """Settles what only the whole list can tell."""
    given = {column for line in entries for column in line.cells}
    numbered = [line for line in entries if line.cells.get("number")]
    first = {line.part: line.cells["number"] for line in reversed(numbered)}
    all_first = len(numbered) > 1 and {line.cells["number"] for line in numbered} == {"1"}
    # Numbers that start again under each heading count lines, not units. Beside profiles they are the units' own.
    if "profile" not in given and (all_first or (len(first) > 1 and set(first.values()) == {"1"})):
        for line in numbered:
            del line.cells["number"]
    # A detail that some line gives is one that the list speaks of. One of our own speaks of all.
    cleared = {column: "" for column in _CLEARED_WHEN_LEFT_OUT if column in given or "profile" in given}
    for line in entries:
        if line.row.typed:
            line.cells = cleared | line.cells


class _Arranger:
    """Goes down a sheet, and gives each entry its heading's part and its details."""

    def __init__(self, vocabulary: Vocabulary, choices: Choices) -> None:
        self.vocabulary, self.choices = vocabulary, choices
        self.skipped = {line_of(key) for key, answer in choices.answers.items() if answer == SKIP}
        self.part = ""
        self.in_staff = False
        self.label: dict[str, str] = {}
        # The last entry, and whether it or some other line has been left out since.
        self.above: ReadLine | None = None
        self.left_out: ReadLine | None = None

    def arranged(self, rows: list[Row]) -> list[ReadLine]:
        lines = []
        for row in rows:
            choice = self.choices.lines.get(row.id, LineChoice())
            line = ReadLine(row, choice, self._kind(row, choice))
            asker = Asker(row, self.vocabulary, self.choices.answers)
            try:
                self._place(line, asker)
            except Unreadable as error:
                line.doubt = asker.doubt(error.faults[0])
            lines.append(line)
        return lines

    def _kind(self, row: Row, choice: LineChoice) -> str:
        if choice.kind in ("heading", "skip"):
            return choice.kind
        if choice.kind == "keep" and row.id not in self.skipped:
            return row.kind
        if choice.entry_kind:
            return "entry"
        if row.id in self.skipped or (row.struck and not row.typed and choice == LineChoice()):
            return "skip"
        if row.kind != "heading" and choice != LineChoice():
            return "entry"
        return row.kind

    def _place(self, line: ReadLine, asker: Asker) -> None:
        row = line.row
        # An empty Part repeats the one above, even from a row that is left out.
        if row.kind == "entry" and not row.typed and row.cells.get("part"):
            self.part, self.in_staff = row.cells["part"], False
        if line.kind == "heading":
            self._heading(line, asker)
        elif line.kind == "entry":
            self._entry(line)
        elif line.kind == "skip":
            self._leave_out(line)
        elif self._may_begin_a_part(line):
            self.part = ""
        elif line.kind == "label":
            self.label = row.cells
        if row.struck and line.kind != "skip" and line.choice == LineChoice():
            asker.ask("ambiguous", row.source, {"keep": _("It is in the list")})
        if line.kind == "detail":
            self._detail(line, asker)

    def _may_begin_a_part(self, line: ReadLine) -> bool:
        """As a footer with more entries under it may, or the sum of another part."""
        row = line.row
        if line.kind == "total":
            return row.may_be_heading and row.cells["part"] != PARTS.find(self.part)
        return line.kind == "aside" and row.typed and row.may_be_heading

    def _heading(self, line: ReadLine, asker: Asker) -> None:
        cells = line.row.cells if line.row.kind == "heading" else {"unclear": line.row.source}
        self.above = self.left_out = None
        self.in_staff = False
        if line.choice.part:
            self.part = line.choice.part
        elif "unclear" in cells:
            self.part = _IN_QUESTION
            self.part = asker.choose("which_part", cells["unclear"], [Thing("part", key) for key in UNIT_PARTS]).key
        elif "part" in cells:
            self.part = cells["part"]
        else:
            self.in_staff = cells["section"] == "staff"
            return
        line.part = self.part

    def _entry(self, line: ReadLine) -> None:
        row = line.row
        # A staff that follows the Reinforcement may be the whole army's.
        line.part = "" if self.in_staff and PARTS.find(self.part) != "core" else self.part
        own = row.cells if row.kind in ("entry", "detail", "label") else {"type": row.source}
        line.cells = self.label | own | {"part": own.get("part") or line.part}
        if line.cells["part"] == _IN_QUESTION:
            # Any entry can be in the Core, so the rest of it is read as if it were.
            line.cells["part"], line.waits = "core", not line.choice.part
        self.above, self.left_out, self.label = line, None, {}

    def _leave_out(self, line: ReadLine) -> None:
        row = line.row
        is_section = row.kind == "heading" and "part" not in row.cells and "section" in row.cells
        if (row.kind == "heading" and not is_section) or row.may_be_heading:
            self.part, self.in_staff = "", False
        if row.kind in ("entry", "heading"):
            self.left_out, self.label = line, {}

    def _detail(self, line: ReadLine, asker: Asker) -> None:
        row = line.row
        if row.doubt or not self.above:
            if self.left_out and not row.doubt:
                line.kind = "skip"
                return
            raise Unreadable(Fault(code=row.doubt or "whose_line", found=shown(row.source)))
        if self.left_out and self.left_out.row.struck and row.struck:
            line.kind = "skip"
            return
        if self.left_out:
            asker.ask("whose_line", row.source, {"above": self.above.row.source[:80]})
        cells, added = self.above.cells, {key: text for key, text in row.cells.items() if text}
        # A bare number under an entry that has its count is its price.
        if cells.get("count") and row.typed and _numbers_only(row.source) and "count" in added:
            added = {"points": added["count"]}
        for key, text in added.items():
            if key in _LISTS and (size := len(cells.get(key, "")) + len(text)) > limits.NOTES:
                raise Unreadable(Fault(code="text_too_long", found=str(size), limit=limits.NOTES))
            if key not in _LISTS and cells.get(key) not in (None, "", text):
                raise Unreadable(Fault(code="said_twice", found=shown(row.source)))
        for key, text in added.items():
            cells[key] = joined(cells.get(key, ""), text) if key in _LISTS else text
        cells |= {key: "" for key in row.cells if key not in cells}


def _numbers_only(text: str) -> bool:
    return not any(map(str.isalpha, text)) and "×" not in text
