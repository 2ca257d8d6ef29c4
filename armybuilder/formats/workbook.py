"""XLSX, read and written. Every cell is a plain value: none is ever a formula."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

from .lists.rows import as_cell

Cell = str | int | Decimal
_WIDEST = 48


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


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{Decimal(f'{value:.12g}').normalize():f}"
    return "" if value is None else str(value)


def _sheets(raw: bytes) -> dict[str, list[list[str]]]:
    # Slow to import, and most requests never need it.
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")
    book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    seen = 0
    sheet: Any
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if (seen := seen + 1 + len(values)) > 10 * limits.WORKBOOK_ELEMENTS:
                raise Unreadable(Fault(code="too_many_cells"))
            if any(value is not None for value in values):
                if number > limits.LINES:
                    raise Unreadable(Fault(code="too_many_lines", limit=limits.LINES))
                rows += [[]] * (number - len(rows) - 1) + [list(map(_text, values[: limits.COLUMNS]))]
    return sheets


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
