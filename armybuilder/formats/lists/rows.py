"""What a table's row and a typed line have in common: named cells of text."""

import json
import re
from dataclasses import dataclass, field

# Such a cell would be a formula in a spreadsheet, or lose its first sign there.
FORMULA = re.compile(r"'*[=+@\-]")
_AWKWARD = re.compile(r"""^["'«“„]|_x[0-9A-Fa-f]{4}_|[^\S \n]|  |^\s|\s$""")
_QUOTES = {'"': '"', "«": "»", "“": "”", "„": "“"}


@dataclass
class Row:
    """`header` is set for a line about the whole army, whose text is in the cell "value"."""

    line: int
    source: str
    cells: dict[str, str] = field(default_factory=dict)
    header: str = ""


def quoted(text: str) -> str:
    """On one line, with nothing unseen, and exactly reversible."""
    inner = json.dumps(text, ensure_ascii=False).replace("_x", "\\u005fx")
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in inner)


def as_cell(text: str) -> str:
    """As it is, unless reading would tidy it."""
    return quoted(text) if _AWKWARD.search(text) or not text.replace("\n", "").isprintable() else text


def from_cell(cell: str) -> str:
    if len(cell) > 1 and cell[-1] == _QUOTES.get(cell[0]):
        try:
            return str(json.loads(cell))
        except ValueError:
            return cell[1:-1].strip()
    return cell
