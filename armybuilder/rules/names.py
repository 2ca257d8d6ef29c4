"""Names as a reader sees them (A3), and the names that the builder suggests."""

import unicodedata
from collections.abc import Iterable
from itertools import count

import regex

from .army import Army

_LETTER = regex.compile(r"\X")


def letters(name: str) -> list[str]:
    return _LETTER.findall(name.strip())


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def shortened(name: str, length: int) -> str:
    return "".join(letters(name)[:length]).strip()


def first_free(names: Iterable[str], stem: str, taken: set[str], length: int) -> str:
    for name in names:
        if name.strip() and folded(shortened(name, length)) not in taken:
            return shortened(name, length)
    numbered = (f"{shortened(stem, max(length - len(f' {n}'), 0))} {n}".strip() for n in count(2))
    return next(name for name in numbered if folded(name) not in taken)


def unit_name(army: Army, troop: str, language: str) -> str:
    entry = army.rules.troop[troop]
    names = entry.unit_names.read(language) or (entry.label.read(language) or entry.key,)
    return first_free(names, names[0], {folded(unit.name) for unit in army.units}, army.rules.units.name_length)
