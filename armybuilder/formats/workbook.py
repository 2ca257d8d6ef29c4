"""XLSX, read and written. Every cell is a plain value: none is ever a formula."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.wording.terms import translated

from .lists import words
from .lists.rows import DITTO, NO_VALUE, STRUCK, as_cell, quoted

Cell = str | int | Decimal
_WIDEST = 48
_LONGEST_COMMENT = 160


def read_sheets(raw: bytes) -> dict[str, list[list[str]]]:
    try:
        _check_size(raw)
        return _sheets(raw)
    except Unreadable:
        raise
    except Exception:
        # A damaged archive or its XML can make the libraries raise nearly anything.
        raise Unreadable(Fault(code="not_workbook")) from None


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        # zipfile never unpacks more than a deflated part declares.
        parts = archive.infolist()
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise ValueError
        if sum(part.file_size for part in parts) > limits.WORKBOOK_BYTES:
            raise Unreadable(Fault(code="workbook_too_big", limit=limits.WORKBOOK_BYTES // 1024**2))
        contents = (archive.open(part).read(part.file_size) for part in parts if "/media/" not in part.filename)
        if sum(xml.count(b"<") - xml.count(b"</") for xml in contents) > limits.WORKBOOK_ELEMENTS:
            raise Unreadable(Fault(code="too_many_cells"))


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float):
        value = f"{Decimal(f'{value:.12g}').normalize():f}"
    # Text in several fonts is a list of runs, each of which may be struck out.
    if isinstance(value, list):
        return "".join(
            _struck(str(run)) if getattr(run, "font", None) and run.font.strike else str(run) for run in value
        )
    return _struck(str(value)) if cell.font and cell.font.strike else str(value)


def _struck(text: str) -> str:
    return f"{STRUCK}{text.replace(STRUCK, '')}{STRUCK}" if text.strip() and text != DITTO else text


def _sheets(raw: bytes) -> dict[str, list[list[str]]]:
    # Slow to import, and most requests never need it.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False, rich_text=True)
    sheets: dict[str, list[list[str]]] = {}
    seen = 0
    sheet: Any
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        texts: dict[tuple[int, int], str] = {}
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if (seen := seen + 1 + len(cells)) > 10 * limits.WORKBOOK_ELEMENTS:
                raise Unreadable(Fault(code="too_many_cells"))
            for column, cell in enumerate(cells, 1):
                if text := _text(cell):
                    texts[number, column] = text
        seen += _mark(sheet, texts)
        name = sheet.title if sheet.sheet_state == "visible" else _struck(sheet.title)
        sheets[name] = _rows(texts) + _comments(sheet)
        seen += sum(map(len, sheets[name]))
    return sheets


def _mark(sheet: Any, texts: dict[tuple[int, int], str]) -> int:
    """Marks formulas without a value, merged cells and hidden rows. Returns how many cells were merged.

    openpyxl tells of these only if it loads a sheet whole, which one large merged range makes endless.
    """
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
    from openpyxl.xml.functions import fromstring

    with sheet._get_source() as source:
        root = fromstring(source.read())
    for cell in root.iterfind(".//{*}c[@r]"):
        formula = cell.find("{*}f")
        # A formula whose result is empty text has a value.
        if formula is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
            texts[coordinate_to_tuple(cell.get("r"))] = f"{NO_VALUE}{formula.text or ''}}}"
    last, merged = max((row for row, _column in texts), default=0), 0
    for area in root.iterfind(".//{*}mergeCell"):
        column, top, _right, bottom = range_boundaries(area.get("ref"))
        if column and top and bottom and (top, column) in texts:
            below = range(top + 1, min(bottom, last) + 1)
            if (merged := merged + len(below)) > limits.WORKBOOK_ELEMENTS:
                raise Unreadable(Fault(code="too_many_cells"))
            texts |= {(row, column): DITTO for row in below}
    hidden = {row.get("r") for row in root.iterfind(".//{*}row") if row.get("hidden") in ("1", "true")}
    for (row, column), text in texts.items():
        if str(row) in hidden:
            texts[row, column] = _struck(text)
    return merged


def _comments(sheet: Any) -> list[list[str]]:
    """A row for each comment on a cell, which the reader passes over with a note."""
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.xml.constants import COMMENTS_NS
    from openpyxl.xml.functions import fromstring

    archive, path = sheet.parent._archive, get_rels_path(sheet._worksheet_path)
    if path not in archive.namelist():
        return []
    part = next(get_dependents(archive, path).find(COMMENTS_NS), None)
    if not part:
        return []
    label, rows = translated(words.CELL_COMMENT), []
    for comment in fromstring(archive.read(part.target)).iterfind(".//{*}comment"):
        said = " ".join(f"{comment.get('ref')}: {''.join(comment.itertext())}".split())
        rows.append([f"{label}: {quoted(said[:_LONGEST_COMMENT])}"])
    return rows


def _rows(texts: dict[tuple[int, int], str]) -> list[list[str]]:
    rows: list[list[str]] = []
    for (row, column), text in sorted(texts.items()):
        if row > limits.LINES:
            raise Unreadable(Fault(code="too_many_lines", limit=limits.LINES))
        if column > limits.COLUMNS:
            raise Unreadable(Fault(code="too_many_cells"))
        rows += [[] for _missing in range(row - len(rows))]
        rows[-1] += [""] * (column - 1 - len(rows[-1])) + [text]
    return rows


def write_workbook(title: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    """The first row is the header."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    widths: dict[int, int] = {}
    for y, row in enumerate(rows, 1):
        for x, value in enumerate(row, 1):
            if value == "":
                continue
            cell = sheet.cell(y, x)
            if isinstance(value, str):
                cell.value = value if value.replace("\n", "").isprintable() else as_cell(value)
                cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
            else:
                cell.value = value
            # A line under the table runs on over its empty neighbours.
            if len(row) > 2:
                cell.alignment = Alignment(vertical="top", wrap_text=len(str(value)) > _WIDEST)
                widths[x] = max(widths.get(x, 0), min(len(str(value)), _WIDEST) + 2)
            if y == 1:
                cell.font, cell.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="27406B")
    for x, width in widths.items():
        sheet.column_dimensions[get_column_letter(x)].width = width
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
