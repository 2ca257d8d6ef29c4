"""What a table's row and a typed line have in common: named cells of text."""

import json
import re
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault

# A detail adds to the entry above it, and a label to the one below. An aside is passed over with a note.
# From "title" on, a row is about the whole army, and has its text in the cell "value".
Kind = Literal[
    "entry",
    "detail",
    "label",
    "heading",
    "header",
    "aside",
    "title",
    "army",
    "clan",
    "general",
    "rulings",
    "adjustments",
    "total",
    "remark",
]
# How a workbook's text shows a merged cell's lower rows, what is struck out or hidden, and a formula without a value.
DITTO = "〃"
STRUCK = "~~"
NO_VALUE = "{="
TOO_MANY = Fault(code="too_many_entries", found=str(limits.UNITS), limit=limits.CHARACTERS)
# Such a cell would be a formula in a spreadsheet, or lose its first sign there.
FORMULA = re.compile(r"'*[=+@\-]")
_AWKWARD = re.compile(r"""^["'«“„]|~~|〃|\{=|\[\[|_x[0-9A-Fa-f]{4}_|[^\S \n]|  |^\s|\s$""")
_QUOTES = {'"': '"', "«": "»", "“": "”", "„": "“"}


@dataclass
class Row:
    """A line, or one of several entries on it. Whatever it says is in its `cells`, or in `unread`."""

    line: int
    source: str
    kind: Kind = "entry"
    cells: dict[str, str] = field(default_factory=dict)
    # Words and cells that nothing was made of. A note names them.
    unread: list[str] = field(default_factory=list)
    # A fault's code, if it cannot be taken until the player says what it means.
    doubt: str = ""
    # The 10 of "1 Cavalry 10", which is the count if the 1 only numbers the line.
    other_count: int = 0
    struck: bool = False
    typed: bool = False
    # If it is left out, the part of the entries below it is no longer known.
    may_be_heading: bool = False
    # Named only where there are several.
    sheet: str = ""
    id: str = ""


def short_id(*about: object) -> str:
    return sha256(ascii(about).encode()).hexdigest()[:12]


def joined(*texts: str) -> str:
    return ", ".join(filter(None, texts))


def is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[-1] == _QUOTES.get(cell[0])


def quoted(text: str) -> str:
    """On one line, with nothing unseen, and exactly reversible."""
    inner = json.dumps(text, ensure_ascii=False).replace("_x", "\\u005fx")
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in inner)


def as_cell(text: str) -> str:
    """As it is, unless reading would tidy it."""
    return quoted(text) if _AWKWARD.search(text) or not text.replace("\n", "").isprintable() else text


def from_cell(cell: str) -> str:
    if is_quoted(cell):
        try:
            return str(json.loads(cell))
        except ValueError:
            return cell[1:-1].strip()
    return cell
