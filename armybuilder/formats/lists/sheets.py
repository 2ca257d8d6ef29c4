"""A workbook as one text, so that a player can see and mend it, and which of its sheets to read."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

from . import headings
from .choices import Choices
from .columns import Header, columns_in, missing_columns
from .lines import LONGEST_LINE, Line
from .rows import DITTO, STRUCK, TOO_MANY, Row, short_id
from .table import table_in
from .typed import typed_rows
from .vocabulary import PARTS, Vocabulary, is_person

_MOST_ENTRIES = limits.UNITS + limits.CHARACTERS + limits.LIST
_MOST_SHEETS = 50
# The largest roster, with every detail of every entry, stays well within these.
_MOST_ROWS = 2500
_MOST_SEARCHED = 400_000
# A sheet begins with its name, as "[[Staff]]".
_START = re.compile(r"^\[\[(.{1,80})\]\][ \t]*(?:\n|$)", re.M)


@dataclass
class Sheet:
    id: str
    name: str
    hidden: bool
    text: str
    rows: list[Row] = field(default_factory=list)
    # Empty for a typed list.
    headers: list[Header] = field(default_factory=list)
    is_read: bool = False
    # Why it cannot be read, which matters only if it is chosen.
    fault: Unreadable | None = None


def workbook_text(sheets: Mapping[str, list[list[str]]]) -> str:
    filled = {name: rows for name, rows in sheets.items() if rows}
    # The name of a lone sheet matters only if it is a part's.
    named = len(filled) > 1 or any(map(PARTS.find, filled))
    output = io.StringIO()
    for name, rows in filled.items():
        if named:
            output.write(f"[[{name}]]\n")
        if any(len(columns_in(row)) > 1 for row in rows[:50]):
            width = max(map(len, rows))
            padded = (row + [""] * (width - len(row)) for row in rows)
            csv.writer(output, delimiter="\t", lineterminator="\n").writerows(padded)
        else:
            output.writelines("\t".join(row).replace("\n", " ") + "\n" for row in _unmerged(rows))
    return output.getvalue()


def _unmerged(rows: list[list[str]]) -> list[list[str]]:
    """For a sheet without a header, whose rows are read as typed lines."""
    above: dict[int, str] = {}
    unmerged = []
    for row in rows:
        has_own = bool(set(row) - {"", DITTO})
        above |= {place: cell for place, cell in enumerate(row) if cell != DITTO}
        unmerged.append([above.get(place, "") for place in range(len(row))] if has_own else [])
    return unmerged


def sheets_in(text: str, vocabulary: Vocabulary, choices: Choices) -> list[Sheet]:
    """A text that names no sheets is one sheet without a name."""
    first, *rest = _START.split(text)
    texts = list(zip(rest[::2], rest[1::2], strict=True))
    if first.strip():
        texts.insert(0, ("", first))
    if len(texts) > _MOST_SHEETS:
        raise Unreadable(Fault(code="too_many_cells"))
    sheets = [
        Sheet(short_id(place, name), name.replace(STRUCK, ""), name.startswith(STRUCK), own)
        for place, (name, own) in enumerate(texts)
    ]
    # A long sheet of something else must not use up what may be searched before the list is reached.
    for sheet in sorted(sheets, key=lambda sheet: len(sheet.text)):
        try:
            _read(sheet, vocabulary, choices)
        except Unreadable as error:
            sheet.fault = error
    _choose(sheets, vocabulary)
    for sheet in sheets:
        sheet.is_read = choices.sheets.get(sheet.id, sheet.is_read)
    return sheets


def _read(sheet: Sheet, vocabulary: Vocabulary, choices: Choices) -> None:
    heading = headings.heading_row(Line(0, sheet.name, vocabulary))
    if heading and (heading.unread or "unclear" in heading.cells or heading.cells.get("part") == "clan"):
        heading = None
    table = table_in(sheet.text, sheet.name, vocabulary, choices.columns)
    sheet.rows = _within_limits(table.rows if table else typed_rows(sheet.text, vocabulary, heading), vocabulary)
    if table:
        sheet.headers = table.headers
    if heading and heading.cells.get("part"):
        heading.cells.pop("points", None)
        heading.typed = False
        sheet.rows.insert(0, heading)
    # By the row's text, so that a choice outlives the editing of other rows.
    seen: Counter[str] = Counter()
    for row in sheet.rows:
        seen[row.source] += 1
        row.sheet, row.id = sheet.name, short_id(sheet.id, row.source, seen[row.source])


def _within_limits(rows: Iterable[Row], vocabulary: Vocabulary) -> list[Row]:
    taken, entries = [], 0
    for row in rows:
        taken.append(row)
        if row.kind == "entry":
            entries += 1
        if entries > _MOST_ENTRIES or len(taken) > _MOST_ROWS or vocabulary.searched > _MOST_SEARCHED:
            raise Unreadable(TOO_MANY)
    return taken


def _choose(sheets: list[Sheet], vocabulary: Vocabulary) -> None:
    """The likeliest sheet, and each that adds a part or the staff. One that repeats a part is another version."""
    if not sheets:
        return
    holds = {sheet.id: _holds(sheet, vocabulary) for sheet in sheets}
    first, *others = sorted(
        sheets, key=lambda sheet: (sheet.hidden, not _is_table(sheet), not (holds[sheet.id] or sheet.fault))
    )
    first.is_read = True
    taken = set(holds[first.id])
    for sheet in others:
        own = holds[sheet.id]
        names_the_clan = not own and any(row.kind == "clan" for row in sheet.rows)
        adds = bool(own) and own.isdisjoint(taken) and "" not in own and (_is_table(sheet) or not sheet.headers)
        if not sheet.hidden and (adds or names_the_clan):
            sheet.is_read = True
            taken |= own


def _is_table(sheet: Sheet) -> bool:
    return any(not missing_columns(header.meanings) for header in sheet.headers)


def _holds(sheet: Sheet, vocabulary: Vocabulary) -> set[str]:
    """The parts that it has units for, empty for an unknown one, and "staff" if it has characters."""
    found, part = set(), ""
    for row in sheet.rows:
        part = PARTS.find(row.cells.get("part", "")) or part
        said = " ".join(row.cells.get(key, "") for key in ("type", "office", "upgrades"))[:LONGEST_LINE]
        if row.kind == "entry":
            found.add("staff" if is_person(vocabulary.words_in(said)) else part)
    return found
