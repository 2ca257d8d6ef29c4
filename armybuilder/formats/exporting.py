"""One way out for every kind of file."""

from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.report import Report
from armybuilder.rules.values import Value
from armybuilder.wording.sheet import Byline

from . import pdf, texts
from .lists import words
from .lists.writing import Listing
from .spreadsheets import army_table, write_csv
from .workbook import write_workbook

TEXTS = {"txt": texts.PLAIN, "md": texts.MARKDOWN, "bbcode": texts.BBCODE}
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "bbcode": "text/plain; charset=utf-8",
}


class Printing(Value):
    """For a PDF."""

    paper: pdf.Paper = "a4"
    sheets: pdf.Sheets = "roster"


def export(
    army: Army, report: Report, ending: str, printing: Printing, link: str = "", byline: Byline | None = None
) -> bytes:
    """`report` is worded in the active language. `link` leads to the army, if it is shared."""
    if ending == "json":
        # Indented, a file near the limit could not be read back.
        indented = army.model_dump_json(indent=1).encode() + b"\n"
        return indented if len(indented) <= limits.FILE_BYTES else army.model_dump_json().encode()
    if ending == "pdf":
        return pdf.army_pdf(army, report, printing.sheets, printing.paper, link, byline)
    listing = Listing(army, report)
    if ending in TEXTS:
        return texts.army_text(listing, TEXTS[ending]).encode()
    rows = army_table(listing)
    return write_csv(rows) if ending == "csv" else write_workbook(words.written(words.HEADERS, "army"), rows)
