"""Any file that we read, as text. A workbook becomes its list's sheet, with tabs between the cells."""

import codecs
import csv
import io
from typing import NamedTuple

import regex

from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable

from .json_file import TOO_BIG
from .lists.table import columns_in, is_header
from .workbook import read_sheets

_CODE_PAGES = ("cp1251", "cp1252", "cp932", "koi8_r", "cp866", "mac_cyrillic", "mac_roman")
_SAMPLE = 50_000
_WORD = regex.compile(r"(?:[A-Za-z]|[^\x00-\x7f«»“”„’–—№×…•°\xa0])+")
# Read in the wrong code page, a word mixes alphabets or cases, or is all accents.
_SANE = regex.compile(
    r"[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+|[\p{Han}\p{Hiragana}ァ-ヶー]+|à"
    r"|(?=.*[A-Za-z])(?:[A-ZÀÂÇÈÉÊÎÔ]?[a-zàâçèéêëîïôùûœäöüñ]+|[A-ZÀÂÇÈÉÊÎÏÔ]+)"
)


class Decoded(NamedTuple):
    text: str
    # Other sheets that also hold a list.
    unread: tuple[str, ...] = ()


def _sanity(text: str) -> float:
    words = [word for word in _WORD.findall(text[:_SAMPLE]) if not word.isascii()]
    return sum(bool(_SANE.fullmatch(word[:60])) for word in words) / len(words) if words else 1


def _characters(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        pages: tuple[str, ...] = ("utf-16",)
    elif raw[:200].count(0) > min(len(raw), 200) // 20:
        pages = ("utf-16-le" if raw[1:200:2].count(0) > raw[:200:2].count(0) else "utf-16-be",)
    else:
        pages = ("utf-8-sig", *_CODE_PAGES)
    readings = []
    for page in pages:
        try:
            readings.append(raw.decode(page))
        except UnicodeError:
            continue
        if page.startswith("utf"):
            break
    if not readings:
        raise Unreadable(Fault(code="not_a_list"))
    return max(readings, key=_sanity) if len(readings) > 1 else readings[0]


def _from_workbook(raw: bytes) -> Decoded:
    sheets = {name: rows for name, rows in read_sheets(raw).items() if rows}
    lists = [name for name, rows in sheets.items() if any(map(is_header, rows[:50]))]
    likeliest = sorted(sheets, key=lambda name: -max(len(columns_in(row)) for row in sheets[name][:50]))
    rows = sheets[(lists or likeliest)[0]] if sheets else []
    if not lists:
        return Decoded("\n".join("\t".join(row) for row in rows))
    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(rows)
    return Decoded(output.getvalue(), tuple(lists[1:]))


def decoded(raw: bytes) -> Decoded:
    if len(raw) > limits.FILE_BYTES:
        raise Unreadable(TOO_BIG)
    if raw.startswith(b"PK\x03\x04"):
        return _from_workbook(raw)
    if raw.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")):
        raise Unreadable(Fault(code="not_a_list"))
    return Decoded(_characters(raw))
