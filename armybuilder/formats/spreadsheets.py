"""An army, or any table, as CSV or XLSX."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from armybuilder.rules.values import BUDGETS
from armybuilder.wording.terms import decimal_separator, points

from .lists import words
from .lists.rows import FORMULA, as_cell
from .lists.words import written
from .lists.writing import OWN_TEXT, Listing
from .workbook import Cell


def _csv_cell(cell: Cell) -> str:
    if not isinstance(cell, str):
        return points(cell).replace("−", "-")
    return f"'{cell}" if FORMULA.match(cell.lstrip()) else cell


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """As Excel opens it in the reader's language: marked as UTF-8, and with semicolons where commas are decimal."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if decimal_separator() == "," else ",")
    for row in rows:
        writer.writerow(map(_csv_cell, row))
    return output.getvalue().encode("utf-8-sig")


def army_table(listing: Listing) -> Iterator[list[Cell]]:
    yield [written(words.COLUMNS, key) for key in words.COLUMNS]
    for entry in (*listing.units, *listing.characters, *listing.works):
        cells = {**entry, "clan": listing.clan, "part": written(words.PARTS, str(entry["part"]))}
        cells |= {key: as_cell(str(cells[key])) for key in OWN_TEXT if key in cells}
        # An empty cell would be given a name on its way back.
        cells |= {"name": '""'} if cells.get("name") == "" else {}
        yield [cells.get(key, "") for key in words.COLUMNS]
    yield []
    for budget in BUDGETS:
        sums = {"clan": written(words.HEADERS, "total"), "part": written(words.PARTS, budget)}
        row: list[Cell] = [sums.get(key, "") for key in words.COLUMNS]
        at = list(words.COLUMNS).index("points")
        total = listing.report.total(budget)
        yield [*row[:at], total.spent, f"/ {points(total.limit)}"]
    army = listing.army
    about = [
        ("army", as_cell(army.name)),
        ("clan", listing.clan),
        ("general", as_cell(army.general)),
        *listing.settings(),
    ]
    for key, text in (*about, *(("remark", " ".join(remark.split())) for remark in listing.remarks())):
        if text:
            yield [written(words.HEADERS, key) + ":", text]
