"""Reads a table, from text with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

from . import words
from .rows import FORMULA, Row
from .vocabulary import COLUMNS, HEADERS, OTHERS, PARTS, Vocabulary, part_heading

SEPARATORS = "\t;,|"
_TITLE_ROWS = 50
_SPACES = re.compile(r"[^\S\n]+")
_UNIT = re.compile(rf"\s*{words.UNIT}\s*", re.I)
_RULER = re.compile(r"[-=:+\s]*|```\w*")


@lru_cache(maxsize=1024)
def _column(cell: str) -> str | None:
    return COLUMNS.find(re.sub(r"\(.*\)|,.*", "", cell)) if cell else None


def columns_in(cells: Sequence[str]) -> dict[str, int]:
    """The first of each known column."""
    found = list(enumerate(cells[: limits.COLUMNS]))
    columns = {key: n for n, cell in reversed(found) if (key := _column(cell[:100]))}
    # "Unit" stands for the type, or beside one for the name.
    if unit := [n for n, cell in found if _UNIT.fullmatch(cell)]:
        columns.setdefault("name" if "type" in columns else "type", unit[0])
    return columns


def is_header(cells: Sequence[str]) -> bool:
    return set(words.REQUIRED) <= set(columns_in(cells))


def _tidy(cell: str) -> str:
    cell = _SPACES.sub(" ", cell.replace("\N{ZERO WIDTH SPACE}", "")).strip()
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _split(text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            number += 1
            yield cells
    except csv.Error:
        raise Unreadable(Fault(place=str(number + 1), code="open_quote")) from None


def table_rows(text: str, vocabulary: Vocabulary) -> Iterator[Row] | None:
    """None if the text is no table."""
    best: dict[str, int] = {}
    for separator in SEPARATORS:
        for line in islice(io.StringIO(text), _TITLE_ROWS):
            if separator in line and not HEADERS.find(line.partition(":")[0]):
                cells = next(_split(line[:5000], separator))
                if is_header(cells):
                    return _rows(text, separator, vocabulary)
                best = max(best, columns_in(cells), key=len)
    if len(best) > 2 or len(set(best) & set(words.REQUIRED)) == 2:
        missing = [words.written(words.COLUMNS, key) for key in words.REQUIRED if key not in best]
        raise Unreadable(Fault(code="missing_columns", found=", ".join(missing)))
    return None


def _is_total(cell: str) -> bool:
    """As "Total", "Итого по ядру" or "Core total"."""
    first, second = [*re.split("[ :]", cell, maxsplit=2), ""][:2]
    return HEADERS.find(first) == "total" or (HEADERS.find(second) == "total" and bool(PARTS.find(first)))


def _about_the_army(line: int, source: str, filled: list[str], named: dict[str, str]) -> Row | None:
    # Moving a column can put a label after its value.
    if len(filled) == 2 and filled[1].endswith(":") and not filled[0].endswith(":"):
        filled = filled[::-1]
    # A unit may be called "Total" or "General", but then it has a type and a count.
    if named.get("type") and named["count"] and not _is_total(named["type"]):
        return None
    if any(map(_is_total, filled[:4])) and HEADERS.find(filled[0].partition(":")[0]) in (None, "total"):
        # A sum under Count is one of figures.
        stated = named.get("points") or ("" if filled[-1] == named.get("count") else filled[-1])
        return Row(line, source, {"value": stated}, "total")
    label, colon, value = filled[0].partition(":")
    key = HEADERS.find(label)
    # "Clan" also names a part, that of the free character.
    if not key or (named.get("type") and filled[0] == named["part"] and not colon):
        return None
    return Row(line, source, {"value": " ".join([value, *filled[1:2]]).strip()}, key)


class _Header:
    def __init__(self, cells: list[str], vocabulary: Vocabulary) -> None:
        self.cells, self.columns, self.width = cells, columns_in(cells), len(cells)
        cells = cells[: limits.COLUMNS]
        # A second table beside the first is not read, so its rows must not pass for extra columns.
        type_at, count_at = self.columns["type"], self.columns["count"]
        if cells.count(cells[type_at]) > 1 and cells.count(cells[count_at]) > 1:
            self.width = cells.index(cells[type_at], type_at + 1)
        self._lists = [n for n, cell in enumerate(cells) if _column(cell[:100].rstrip("#№ 123456789")) == "upgrades"]
        # A column for each upgrade, to be ticked.
        self._ticks = {
            n: cell
            for n, cell in enumerate(cells)
            if n not in self.columns.values() and len(vocabulary.candidates(cell[:60], ["upgrade"])) == 1
        }

    def named(self, cells: list[str]) -> dict[str, str]:
        named = {key: cells[n] for key, n in self.columns.items()}
        if self._lists or self._ticks:
            listed = [cells[n] for n in self._lists if OTHERS.find(cells[n]) != "no"]
            named["upgrades"] = ", ".join(filter(None, [*listed, *self._ticked(cells)]))
        return named

    def _ticked(self, cells: list[str]) -> Iterator[str]:
        marks = {n: cells[n] for n in self._ticks if cells[n] and OTHERS.find(cells[n]) != "no"}
        # The same headings may stand over a profile.
        numbers = [mark for mark in marks.values() if mark.isdecimal()]
        if len(numbers) == len(self._ticks) > 1 and set(numbers) != {"1"}:
            return
        for n, mark in marks.items():
            yield self._ticks[n] if OTHERS.find(mark) == "yes" else f"{self._ticks[n]} ×{mark}"


def _rows(text: str, separator: str, vocabulary: Vocabulary) -> Iterator[Row]:
    header, part = None, ""
    for line, raw in enumerate(_split(text, separator), 1):
        cells = [_tidy(cell) if cell else "" for cell in raw]
        filled = [cell for cell in cells if cell and not _RULER.fullmatch(cell)]
        source = " | ".join(filled)
        if not filled or source.lower().startswith("sep="):
            continue
        if is_header(cells):
            header = header if header and header.cells == cells else _Header(cells, vocabulary)
            continue
        columns, width = (header.columns, header.width) if header else ({}, 0)
        if len(cells) == width + 1 and columns.get("points") == width - 1 and all(map(str.isdecimal, cells[-2:])):
            # A decimal comma, typed between commas.
            cells[-2:] = [",".join(cells[-2:])]
        named = header.named(cells + [""] * limits.COLUMNS) if header else {}
        # A quote that is never closed swallows the rows after it.
        if any(cell.partition("\n")[2].count(separator) >= max(len(columns) - 1, 2) for cell in filled):
            raise Unreadable(Fault(place=str(line), code="open_quote"))
        if about := _about_the_army(line, source, filled, named):
            yield about
        elif not header:
            yield Row(line, source, {"value": filled[0]}, "title")
        elif any(cells[width:]):
            yield Row(line, source, header="overlong")
        elif not named["count"] and (heading := part_heading(source)):
            # Such a heading stands in any column.
            part = heading
            yield Row(line, source, {"value": part}, "part")
        elif not any(named.get(key) for key in ("type", "count", "name", "office", "upgrades", "number")):
            part = named["part"] or part
            yield Row(line, source, {"value": named["part"], "clan": named.get("clan", "")}, "part")
            if not named["part"] and not named.get("clan") and any(map(str.isalpha, source)):
                yield Row(line, source, header="aside")
        else:
            part = named["part"] or part
            yield Row(line, source, {**named, "part": part})
