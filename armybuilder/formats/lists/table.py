"""Reads a table, from text with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

from . import words
from .rows import FORMULA, Row
from .vocabulary import COLUMNS, HEADERS

SEPARATORS = "\t;,|"
_TITLE_ROWS = 50
_SPACES = re.compile(r"[^\S\n]+")
_RULER = re.compile(r"[-=:+\s]*")


def columns_in(cells: Sequence[str]) -> dict[str, int]:
    """The first of each known column."""
    found = [(COLUMNS.find(re.sub(r"\(.*\)|,.*", "", cell)), n) for n, cell in enumerate(cells[: limits.COLUMNS])]
    return {key: n for key, n in reversed(found) if key}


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


def table_rows(text: str) -> Iterator[Row] | None:
    """None if the text is no table."""
    best: dict[str, int] = {}
    for separator in SEPARATORS:
        for line in islice(io.StringIO(text), _TITLE_ROWS):
            if separator in line and not HEADERS.find(line.partition(":")[0]):
                cells = next(_split(line[:5000], separator))
                if is_header(cells):
                    return _rows(text, separator)
                best = max(best, columns_in(cells), key=len)
    if len(best) > 2 or len(set(best) & set(words.REQUIRED)) == 2:
        missing = [words.written(words.COLUMNS, key) for key in words.REQUIRED if key not in best]
        raise Unreadable(Fault(code="missing_columns", found=", ".join(missing)))
    return None


def _about_the_army(line: int, source: str, filled: list[str], named: dict[str, str]) -> Row | None:
    def is_total(cell: str) -> bool:
        return HEADERS.find(re.split("[ :]", cell)[0]) == "total"

    # A unit may be called "Total" or "General", but then it has a type and a count.
    if named.get("type") and named["count"] and not is_total(named["type"]):
        return None
    if any(map(is_total, filled[:3])) and HEADERS.find(filled[0].partition(":")[0]) in (None, "total"):
        return Row(line, source, {"value": named.get("points") or filled[-1]}, "total")
    label, colon, value = filled[0].partition(":")
    key = HEADERS.find(label)
    # "Clan" also names a part, that of the free character.
    if not key or (named.get("type") and filled[0] == named["part"] and not colon):
        return None
    return Row(line, source, {"value": " ".join([value, *filled[1:2]]).strip()}, key)


def _rows(text: str, separator: str) -> Iterator[Row]:
    columns: dict[str, int] = {}
    part, width = "", 0
    for line, raw in enumerate(_split(text, separator), 1):
        cells = [_tidy(cell) for cell in raw]
        filled = [cell for cell in cells if not _RULER.fullmatch(cell)]
        source = " | ".join(filled)
        if not filled or source.lower().startswith("sep="):
            continue
        if is_header(cells):
            columns, width = columns_in(cells), len(cells)
            continue
        if len(cells) == width + 1 and columns.get("points") == width - 1 and all(map(str.isdecimal, cells[-2:])):
            # A decimal comma, typed between commas.
            cells[-2:] = [",".join(cells[-2:])]
        named = {key: cells[n] if n < len(cells) else "" for key, n in columns.items()}
        # A quote that is never closed swallows the rows after it.
        if any(cell.partition("\n")[2].count(separator) >= max(len(columns) - 1, 2) for cell in cells):
            raise Unreadable(Fault(place=str(line), code="open_quote"))
        if header := _about_the_army(line, source, filled, named):
            yield header
        elif not columns:
            yield Row(line, source, {"value": filled[0]}, "title")
        elif any(cells[width:]):
            yield Row(line, source, header="overlong")
        elif not any(named.get(key) for key in ("type", "count", "name", "office", "upgrades", "number")):
            part = named["part"] or part
            yield Row(line, source, {"value": named["part"], "clan": named.get("clan", "")}, "part")
        else:
            part = named["part"] or part
            yield Row(line, source, {**named, "part": part})
