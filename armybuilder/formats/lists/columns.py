"""What each column of a table means: by the player's word, by its heading, or else by what stands in it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from armybuilder.rules import limits

from . import words
from .choices import SKIP
from .rows import DITTO, joined, short_id
from .vocabulary import COLUMNS, OTHER_COLUMNS, OTHERS, PARTS, TYPES, Thing, Vocabulary

# Several columns may have these meanings. Of any other, the first is read.
_REPEATABLE = ("upgrades", "points", "skills", "traits", "weapon")
_UNIT = re.compile(rf"\s*{words.UNIT}\s*", re.I)
_SAMPLES = 3
# So many different cells tell what a column holds.
_TELLING = 20


@dataclass
class Column:
    id: str
    sheet: str
    # Its heading, or its letter if it has none.
    heading: str
    # One of `meanings`.
    meaning: str
    # Its first different cells.
    samples: list[str]
    guessed: bool = False


def meanings(vocabulary: Vocabulary) -> dict[str, str]:
    """With their labels. An upgrade's own column is ticked, and a characteristic's has the roll."""
    labels = {key: words.written(words.COLUMNS, key) for key in words.COLUMNS}
    labels["copies"] = _("Copies")
    labels["weapon"] = words.written(words.OTHER_COLUMNS, "weapon")
    for kind in ("upgrade", "characteristic"):
        for key in getattr(vocabulary.rules, kind):
            labels[f"{kind}:{key}"] = vocabulary.label(Thing(kind, key))
    return labels


@lru_cache(maxsize=1024)
def _named(heading: str) -> str:
    bare = re.sub(r"\(.*\)|,.*", "", heading)
    if found := COLUMNS.find(bare) or OTHER_COLUMNS.find(bare):
        return found
    numbered = COLUMNS.find(bare.rstrip("#№ 123456789") or "?")
    return numbered if numbered in _REPEATABLE else ""


def columns_in(cells: Sequence[str]) -> dict[str, int]:
    """The first of each known column."""
    columns: dict[str, int] = {}
    cells = cells[: limits.COLUMNS]
    for place, cell in enumerate(cells):
        if cell and (meaning := _named(cell[:100])):
            columns.setdefault(meaning, place)
    # "Unit" stands for the type, or beside one for the name.
    if unit := [place for place, cell in enumerate(cells) if _UNIT.fullmatch(cell)]:
        columns.setdefault("name" if "type" in columns else "type", unit[0])
    return columns


def missing_columns(present: Sequence[str]) -> list[str]:
    """A table of units needs a type and a count, and one of the staff only an office. A name can say the type."""
    if "office" in present and "name" in present and "type" not in present:
        return []
    missing = [] if "type" in present or "name" in present else ["type"]
    return missing if "count" in present else [*missing, "count"]


def is_header(cells: Sequence[str]) -> bool:
    return not any(map(str.isdecimal, cells)) and not missing_columns(list(columns_in(cells)))


def _letter(place: int) -> str:
    rounds, last = divmod(place, 26)
    return (_letter(rounds - 1) if rounds else "") + chr(ord("A") + last)


class Header:
    """`body` has the rows that stand under it."""

    def __init__(
        self, cells: list[str], body: list[list[str]], sheet: str, vocabulary: Vocabulary, chosen: Mapping[str, str]
    ) -> None:
        self.vocabulary = vocabulary
        cells = _first_table(cells[: limits.COLUMNS])
        # Headings and sums, which fill a cell or two, say nothing of a column.
        entries = [row for row in body if sum(map(bool, row)) > 1] or body
        contents = [_different(entries, place) for place in range(len(cells))]
        by_heading = self._by_heading(cells, entries)
        table_id = short_id(sheet, cells)
        self.columns: list[Column] = []
        for place, heading in enumerate(cells):
            samples = (contents[place] or _different(body, place))[:_SAMPLES]
            column = Column(f"{table_id}-{place}", sheet, heading or _letter(place), by_heading[place], samples)
            if column.id in chosen:
                column.meaning = chosen[column.id]
            elif column.meaning == "name" and _UNIT.fullmatch(heading) and all(map(str.isdecimal, contents[place])):
                # They may number the units, or count them.
                column.meaning = SKIP
            elif not column.meaning:
                column.meaning = self._by_content(contents[place], by_heading)
                column.guessed = column.meaning != SKIP
                by_heading[place] = column.meaning
            self.columns.append(column)
        self._drop_repeats(chosen)
        self._spellings = {one: vocabulary.spelling(*one.split(":")) for one in self.meanings if ":" in one}

    def _by_heading(self, cells: list[str], entries: list[list[str]]) -> list[str]:
        first = {place: meaning for meaning, place in columns_in(cells).items()}
        found = []
        for place, heading in enumerate(cells):
            meaning = first.get(place) or _named(heading[:100])
            things = self.vocabulary.candidates(heading[:60], ["upgrade", "characteristic"])
            found.append(":".join(things[0]) if len(things) == 1 and not meaning else meaning)
        # The upgrades' names may also stand over a profile.
        ticks = [place for place, meaning in enumerate(found) if meaning.startswith("upgrade:")]
        if len(ticks) > 1 and any(_is_profile([row[place : place + 1] for place in ticks]) for row in entries):
            return [SKIP if place in ticks else meaning for place, meaning in enumerate(found)]
        return found

    def _by_content(self, cells: list[str], taken: list[str]) -> str:
        cells = [cell[:100] for cell in cells[:_TELLING] if OTHERS.find(cell) != "no"]
        if not cells:
            return SKIP
        if "part" not in taken and all(map(PARTS.find, cells)):
            return "part"
        if "office" not in taken and self._mostly_name(cells, ["office"]):
            return "office"
        if self._mostly_name(cells, ["upgrade", "trait", "skill", "flag"]):
            return "upgrades"
        types = [cell for cell in cells if self.vocabulary.candidates(cell, [*TYPES, "office"])]
        if "type" not in taken and 2 * len(types) > len(cells):
            return "type"
        if types == cells:
            return "weapon"
        return SKIP

    def _mostly_name(self, cells: list[str], kinds: list[str]) -> bool:
        naming = [cell for cell in cells if any(word.thing for word in self.vocabulary.scan(cell, kinds)[:2])]
        return 2 * len(naming) > len(cells)

    def _drop_repeats(self, chosen: Mapping[str, str]) -> None:
        seen = set()
        for column in sorted(self.columns, key=lambda column: column.id not in chosen):
            if column.meaning in seen and column.meaning not in _REPEATABLE:
                column.meaning, column.guessed = SKIP, False
            seen.add(column.meaning)

    @property
    def meanings(self) -> list[str]:
        return [column.meaning for column in self.columns]

    def named(self, cells: list[str]) -> dict[str, str]:
        """A row's cells, by what they mean."""
        named: dict[str, str] = {}
        for column, cell in zip(self.columns, cells + [""] * len(self.columns), strict=False):
            meaning = column.meaning.partition(":")[0]
            if meaning == "upgrade":
                meaning, cell = "upgrades", _ticked(self._spellings[column.meaning], cell)
            elif meaning == "characteristic":
                meaning, cell = "roll", f"{self._spellings[column.meaning]} {cell}" if cell else ""
            elif meaning in _REPEATABLE and OTHERS.find(cell) == "no" and meaning != "points":
                cell = ""
            if meaning != SKIP:
                named[meaning] = joined(named.get(meaning, ""), cell)
        return named


def _first_table(cells: list[str]) -> list[str]:
    """A second table beside the first is not read, so its rows must not pass for extra columns."""
    columns = columns_in(cells)
    if "type" in columns and "count" in columns:
        type_heading, count_heading = cells[columns["type"]], cells[columns["count"]]
        if cells.count(type_heading) > 1 and cells.count(count_heading) > 1:
            return cells[: cells.index(type_heading, columns["type"] + 1)]
    return cells


def _different(rows: list[list[str]], place: int) -> list[str]:
    cells = [row[place] for row in rows if place < len(row)]
    return [cell for cell in dict.fromkeys(cells) if cell and cell != DITTO]


def _is_profile(marks: list[list[str]]) -> bool:
    values = ["".join(mark) for mark in marks]
    return all(value.isdecimal() and value != "0" for value in values) and set(values) != {"1"}


def _ticked(upgrade: str, mark: str) -> str:
    answer = OTHERS.find(mark) if mark else "no"
    if answer == "no":
        return ""
    return upgrade if answer == "yes" else f"{upgrade} ×{mark}"
