"""Reads a table, from text with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, cast

from armybuilder.rules.reading import Fault, Unreadable

from . import headings
from .columns import Header, columns_in, is_header
from .lines import LONGEST_LINE, Line
from .phrases import entries_in
from .rows import DITTO, FORMULA, NO_VALUE, STRUCK, TOO_MANY, Kind, Row, joined
from .vocabulary import COLUMNS, HEADERS, PARTS, Vocabulary

__all__ = ["Table", "columns_in", "is_header", "table_in"]

SEPARATORS = "\t;,|"
_TITLE_ROWS = 50
_MOST_HEADERS = 20
_SPACES = re.compile(r"[^\S\n]+")
_RULER = re.compile(r"[-=:+\s]*|```\w*")
_STRUCK = re.compile(f"{STRUCK}(.*?){STRUCK}", re.S)
_BOLD = re.compile(r"\*\*(.+)\*\*")
# A row with none of these is no entry.
_OF_AN_ENTRY = ("type", "count", "name", "office", "upgrades", "number", "weapon")


class Table(NamedTuple):
    # Read as they are asked for, so that an endless table can be refused early.
    rows: Iterator[Row]
    headers: list[Header]


def table_in(text: str, sheet: str, vocabulary: Vocabulary, chosen: Mapping[str, str]) -> Table | None:
    """None if the text is no table. `chosen` has the meanings that the player gave to columns."""
    found = _first_header(text, vocabulary)
    if not found:
        return None
    separator, first = found
    grid = [[_tidy(cell) for cell in cells] for cells in _split(text, separator)]
    # Each row's header. One that is repeated, as under each part, is the same.
    over: list[tuple[str, ...]] = []
    bodies: dict[tuple[str, ...], list[list[str]]] = {(): []}
    current: tuple[str, ...] = ()
    for place, cells in enumerate(grid):
        if current and tuple(grid[place - 1]) == current and DITTO in cells:
            # A header of two rows, whose other cells are merged.
            cells[:] = _under(cells, list(current))
        if cells == first or is_header(cells):
            current = tuple(cells)
            bodies.setdefault(current, [])
        else:
            bodies[current].append(cells)
        over.append(current)
    if len(bodies) > _MOST_HEADERS:
        raise Unreadable(TOO_MANY)
    headers = {key: Header(list(key), body, sheet, vocabulary, chosen) for key, body in bodies.items() if key and body}
    return Table(_Reader(separator, vocabulary).all_rows(grid, over, headers), list(headers.values()))


def _tidy(cell: str) -> str:
    if not cell:
        return cell
    cell = _SPACES.sub(" ", cell.replace("\N{ZERO WIDTH SPACE}", "")).strip()
    if bold := _BOLD.fullmatch(cell):
        return bold[1]
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _split(text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            number += 1
            yield cells
    except csv.Error:
        raise Unreadable(Fault(place=str(number + 1), code="open_quote")) from None


def _first_header(text: str, vocabulary: Vocabulary) -> tuple[str, list[str]] | None:
    """The separator and the header's cells. Failing a whole header, one that lacks columns will do."""
    lines = [line[:5000] for line in islice(io.StringIO(text), _TITLE_ROWS) if not _is_labelled(line)]
    lacking = None
    for separator in SEPARATORS:
        grid = [list(map(_tidy, next(_split(line, separator)))) for line in lines if separator in line]
        for place, cells in enumerate(grid):
            if is_header(cells):
                return separator, cells
            if not lacking and _is_like_a_header(cells, grid[place + 1 : place + 4], vocabulary):
                lacking = separator, cells
    return lacking


def _is_labelled(line: str) -> bool:
    """As "Notes: type, count", which is no header."""
    label, colon, _value = line.partition(":")
    return bool(colon and (HEADERS.find(label) or COLUMNS.find(label)))


def _is_like_a_header(cells: list[str], below: list[list[str]], vocabulary: Vocabulary) -> bool:
    known = set(columns_in(cells))
    if len(known) > 2 or len(known & {"part", "type", "count"}) == 2:
        return True
    said = " ".join(cells)[:LONGEST_LINE]
    if sum(map(bool, cells)) < 2 or any(map(str.isdigit, said)) or vocabulary.knows_any(said):
        return False
    if any(word.thing for word in vocabulary.scan(said, ["clan"])):
        return False
    return sum(len(row) == len(cells) and any(map(str.isdecimal, row)) for row in below) > 1


def _under(cells: list[str], above: list[str]) -> list[str]:
    """With each ditto mark replaced by the cell above it."""
    above = above + [""] * len(cells)
    return [above[place] if cell == DITTO else cell for place, cell in enumerate(cells)]


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell and not _RULER.fullmatch(cell)]


def _is_total(cell: str) -> bool:
    """As "Total", "Итого по ядру" or "Core total"."""
    first, second = [*re.split("[ :]", cell, maxsplit=2), ""][:2]
    return HEADERS.find(first) == "total" or (HEADERS.find(second) == "total" and bool(PARTS.find(first)))


class _Reader:
    def __init__(self, separator: str, vocabulary: Vocabulary) -> None:
        self.separator, self.vocabulary = separator, vocabulary
        self.above: list[str] = []

    def all_rows(
        self, grid: list[list[str]], over: list[tuple[str, ...]], headers: Mapping[tuple[str, ...], Header]
    ) -> Iterator[Row]:
        for number, (cells, key) in enumerate(zip(grid, over, strict=True), 1):
            if cells and tuple(cells) == key:
                yield from self._header_rows(number, cells)
            else:
                yield from self._rows(number, cells, headers.get(key))

    def _header_rows(self, number: int, cells: list[str]) -> Iterator[Row]:
        # A part's name may stand in place of the first column's.
        if PARTS.find(cells[0]) and not COLUMNS.find(cells[0]):
            yield Row(number, cells[0], "heading", {"part": cells[0]})
        yield Row(number, " | ".join(_filled(cells)), "header")

    def _rows(self, number: int, written: list[str], header: Header | None) -> list[Row]:
        cells = self.above = _under(written, self.above)
        own = [cell for cell in _filled(written) if cell != DITTO]
        if not own or own[0].lower().startswith("sep="):
            return []
        width = len(header.columns) if header else 0
        # A quote that is never closed swallows the rows after it.
        if any(cell.partition("\n")[2].count(self.separator) >= max(width - 1, 2) for cell in own):
            raise Unreadable(Fault(place=str(number), code="open_quote"))
        row = Row(number, " | ".join(_filled(cells)))
        cells = _without_struck(row, cells, header)
        if not header:
            return self._above_the_header(row, _filled(cells))
        if len(cells) == width + 1 and header.meanings[-1] == "points" and all(map(str.isdecimal, cells[-2:])):
            # A decimal comma, typed between commas.
            cells = [*cells[:-2], ",".join(cells[-2:])]
        row.cells = header.named(cells)
        if _is_about_the_army(row, _filled(cells), self.vocabulary):
            return [row]
        if any(cells[width:]):
            row.doubt = "extra_cells"
        elif DITTO in written and _is_same_entry(header.named(written)):
            row.kind = "detail"
            row.cells = header.named(["" if cell == DITTO else cell for cell in written])
        elif PARTS.find(row.cells.get("type", "")) and not row.cells.get("name"):
            _make_total(row, _filled(cells), self.vocabulary)
            row.kind = "heading" if "part" in row.cells else "aside"
        elif not row.cells.get("count"):
            row = self._uncounted(row, _filled(cells))
        if row.kind in ("entry", "detail"):
            _ask_about_formulas(row)
        if row.kind == "entry":
            self._spread_type(row)
        return [row]

    def _spread_type(self, row: Row) -> None:
        """A Type cell may hold a whole typed entry, as "Saburo (karo)" or "Cavalry + morale"."""
        text = row.cells.get("type", "")[:LONGEST_LINE]
        if self.vocabulary.candidates(text) or not self.vocabulary.meanings(text):
            return
        line = Line(row.line, text, self.vocabulary)
        typed, *others = entries_in(line, in_staff=False)
        given = {key: cell for key, cell in typed.cells.items() if cell and key not in ("type", "upgrades")}
        if others or typed.doubt or line.struck or any(row.cells.get(key) for key in given):
            return
        row.cells |= given | {"type": typed.cells.get("type", "")}
        if upgrades := joined(typed.cells["upgrades"], row.cells.get("upgrades", "")):
            row.cells["upgrades"] = upgrades
        row.unread += typed.unread

    def _line(self, row: Row, filled: list[str]) -> Line:
        line = Line(row.line, " ".join(filled), self.vocabulary)
        line.source, line.struck = row.source, row.struck
        return line

    def _above_the_header(self, row: Row, filled: list[str]) -> list[Row]:
        if not filled or _is_about_the_army(row, filled, self.vocabulary):
            return [row]
        line = self._line(row, filled)
        if found := headings.heading_row(line):
            return [found]
        if headings.looks_like_an_entry(line):
            return entries_in(line, in_staff=False)
        title = headings.title_row(line)
        if title.kind == "title":
            title.cells["value"] = filled[0]
            title.unread += filled[1:]
        return [title]

    def _uncounted(self, row: Row, filled: list[str]) -> Row:
        """A heading stands in any column, and so does a remark."""
        cells, line = row.cells, self._line(row, [cell for cell in filled if cell != row.cells.get("clan")])
        if heading := headings.heading_row(line):
            heading.cells["clan"], heading.typed = cells.get("clan", ""), False
            return heading
        if len(filled) == 1 and headings.is_signature(line):
            row.kind = "aside"
        elif (
            len(filled) == 1
            and not self.vocabulary.meanings(filled[0][:LONGEST_LINE])
            and headings.may_be_heading(line)
        ):
            row.may_be_heading = True
        said = {key for key in _OF_AN_ENTRY if cells.get(key)}
        if said == {"upgrades"} and not self.vocabulary.meanings(cells["upgrades"][:LONGEST_LINE]):
            row.kind, row.may_be_heading = "detail", False
        if row.kind != "entry" or said:
            return row
        if cells.get("part"):
            row.kind, row.cells = "heading", {"unclear": row.source, "clan": cells.get("clan", "")}
        elif len(filled) == 1 and cells.get("clan"):
            row.kind, row.cells = "clan", {"value": cells["clan"]}
        elif len(filled) == 1 and cells.get("points"):
            row.kind = "total"
        else:
            row.kind = "aside"
        return row


def _without_struck(row: Row, cells: list[str], header: Header | None) -> list[str]:
    """A row whose type or count is struck out is left out whole. Of any other, only the struck words are."""
    if STRUCK not in row.source:
        return cells
    kept = [_STRUCK.sub("", cell).strip() for cell in cells]
    whole = [_STRUCK.sub(r"\1", cell) for cell in cells]
    row.struck = not _filled(kept)
    if header:
        before, after = header.named(whole), header.named(kept)
        what = [key for key in ("type", "count") if before.get(key)] or ["name"]
        row.struck |= any(before.get(key) and not after.get(key) for key in what)
    if row.struck:
        return whole
    row.unread += [words for cell in cells for words in _STRUCK.findall(cell)]
    return kept


def _is_same_entry(written: dict[str, str]) -> bool:
    """Whether the row is merged with the one above in all that would tell them apart."""
    telling = {written.get(key, "") for key in ("type", "count", "name", "number", "weapon", "office")}
    return telling - {""} == {DITTO}


def _ask_about_formulas(row: Row) -> None:
    for key, cell in row.cells.items():
        if NO_VALUE not in cell or cell.startswith('"'):
            continue
        if key in ("points", "profile", "notes", "number"):
            row.unread.append(cell)
        else:
            row.doubt = "no_value"
        row.cells[key] = ""


def _is_about_the_army(row: Row, filled: list[str], vocabulary: Vocabulary) -> bool:
    """If it is, the row is made one of that kind."""
    named = row.cells
    # Moving a column can put a label after its value.
    if len(filled) == 2 and filled[1].endswith(":") and not filled[0].endswith(":"):
        filled = filled[::-1]
    # A unit may be called "Total" or "General", but then it has a type and a count.
    if not filled or (named.get("type") and named.get("count") and not _is_total(named["type"])):
        return False
    label, colon, value = filled[0].partition(":")
    key = HEADERS.find(label)
    if key in (None, "total") and any(map(_is_total, filled[:4])):
        _make_total(row, filled, vocabulary)
        return True
    # "Clan" also names a part, that of the free character.
    if not key or (named.get("type") and filled[0] == named.get("part") and not colon) or named.get("office"):
        return False
    values = filled[1:]
    if value.strip():
        values.insert(0, value.strip())
    row.kind, row.cells = cast(Kind, key), {"value": "".join(values[:1])}
    row.unread += values[1:]
    return True


def _make_total(row: Row, filled: list[str], vocabulary: Vocabulary) -> None:
    # A sum under Count is one of figures.
    figures = row.cells.get("count", "") if row.cells.get("count", "").isdecimal() else ""
    points = row.cells.get("points", "")
    stated, parts = [], set()
    for cell in sorted(filled, key=lambda cell: cell != points):
        parts |= {PARTS.find(word) for word in cell.replace(":", " ").split()[:4]} - {None}
        if NO_VALUE in cell or not (any(map(str.isdigit, cell)) or _is_total(cell) or PARTS.find(cell)):
            row.unread.append(cell)
        elif cell != figures or cell == points:
            stated.append(cell)
            row.unread += headings.beside_a_sum(cell, vocabulary)
    row.kind, row.cells = "total", {"points": " ; ".join(stated), "count": figures}
    if len(parts) == 1:
        row.cells["part"] = str(parts.pop())
