"""Names whatever a list says that was not taken as it is written. Stated points are checked, never trusted."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from typing import Any

from armybuilder.rules.army import Army
from armybuilder.rules.changes import Change, change
from armybuilder.rules.prices import character_lines, total, unit_lines
from armybuilder.rules.report import Line, Report
from armybuilder.rules.values import BUDGETS, UNIT_PARTS, ZERO

from . import words
from .choices import SKIP
from .columns import meanings
from .numbers import numbers_in
from .reading import Reading, ReadLine
from .rows import is_quoted
from .vocabulary import PARTS, WORD

_LONGEST_QUOTE = 200


def note_on(line: ReadLine, code: str, **values: Any) -> Change:
    if line.row.sheet:
        values["sheet"] = line.row.sheet
    return change(code, line=line.row.line, line_id=line.row.id, **values)


def unread_notes(reading: Reading, title: ReadLine | None) -> Iterator[Change]:
    """`title` is the line that gave the army its name."""
    for sheet in reading.sheets:
        if not sheet.is_read:
            yield change("sheet_unread", name=sheet.name)
    labels = meanings(reading.vocabulary)
    for column in reading.columns:
        if column.guessed:
            yield change("column_guessed", name=column.heading, meaning=labels[column.meaning])
        elif column.meaning == SKIP and column.samples:
            yield change("column_unread", name=column.heading, text=", ".join(column.samples)[:_LONGEST_QUOTE])
    for line in reading.lines:
        source = line.row.source[:_LONGEST_QUOTE]
        if line.kind == "skip" and line.row.struck:
            yield note_on(line, "struck_out", text=source.replace("~~", ""))
        elif is_passed_over(line, reading, title):
            yield note_on(line, "passed_over", text=source)
        elif not line.doubt:
            yield from _unread_words(line, reading)


def is_passed_over(line: ReadLine, reading: Reading, title: ReadLine | None) -> bool:
    if line.kind == "remark":
        return not reading.exact
    if line.kind == "title":
        return line is not title
    return line.kind in ("skip", "aside")


def _unread_words(line: ReadLine, reading: Reading) -> Iterator[Change]:
    vocabulary, unread = reading.vocabulary, list(line.row.unread)
    if line.entry and not line.row.typed:
        said = WORD.findall(words.POINTS_WORD.sub("", line.cells.get("points", "")))
        unread += [word for word in said if not vocabulary.is_filler(word) and PARTS.find(word) != "clan"]
    if text := ", ".join(filter(None, unread)):
        yield note_on(line, "words_unread", text=text[:_LONGEST_QUOTE])
    if not line.entry or reading.exact or line.choice.name or is_quoted(line.cells.get("name", "")):
        return
    kinds = ["upgrade"] if line.entry.kind == "unit" else ["trait", "skill"]
    found = vocabulary.scan(line.entry.fields.get("name", ""), kinds)
    if len(found) > 1 and (bought := [word.text for word in found if word.thing]):
        yield note_on(line, "in_name", text=", ".join(bought))


def _places(reading: Reading, army: Army) -> Iterator[tuple[ReadLine, int]]:
    """Each unit's line, and its place in the army. Within each part, the units stand in the list's order."""
    places: dict[str, list[int]] = {part: [] for part in UNIT_PARTS}
    for place, unit in enumerate(army.units):
        places[unit.part].append(place)
    for line, fields in reading.entries("unit"):
        yield line, places[fields["part"]].pop(0)


def receipts(reading: Reading, army: Army) -> dict[str, list[Line]]:
    """What the army pays for each entry's line, by the line's id."""
    found = {line.row.id: unit_lines(army, army.units[place]) for line, place in _places(reading, army)}
    # The characters stand in the list's order, but one who has fallen is left out.
    staff = list(army.characters)
    for line, fields in reading.entries("character"):
        if staff and fields.get("name", staff[0].name) == staff[0].name:
            found[line.row.id] = character_lines(army, staff.pop(0))
    for line, fields in reading.entries("work"):
        points = fields["count"] * army.rules.work[fields["work"]].price
        found[line.row.id] = [Line(code="works", key=fields["work"], count=fields["count"], points=points)]
    return found


def stated_notes(reading: Reading, army: Army, report: Report) -> Iterator[Change]:
    paid = receipts(reading, army)
    for line in reading.lines:
        if line.entry and line.row.id in paid:
            yield from _entry_price(line, paid[line.row.id], line.entry.copies)
    for line, place in _places(reading, army):
        stated = line.cells.get("profile", "")
        if stated and stated.rstrip("*") != report.units[place].profile.rstrip("*"):
            yield note_on(line, "words_unread", text=stated[:_LONGEST_QUOTE])
    # While entries are in doubt, no sum can agree.
    if not reading.doubts:
        sums = _Sums(reading, army, report)
        for line in reading.lines:
            if line.kind in ("total", "heading", "clan") and line.kind == line.row.kind:
                yield from sums.notes(line)


def _entry_price(line: ReadLine, paid: list[Line], copies: int) -> Iterator[Change]:
    """Beside its cost, an entry may state what goes into it: "12 sohei (31), morale (6), 37 points"."""
    stated, cost = numbers_in(line.cells.get("points", "")), total(paid)
    extras = [own.points for own in paid if own.code not in ("figures", "unit_fee", "hire", "works")]
    right = {cost, cost * copies, sum(extras, ZERO) or cost}
    if line.row.typed:
        right |= set(extras)
    if len(stated) > 1:
        right |= {*accumulate(own.points for own in paid), *extras, *(own.points / (own.count or 1) for own in paid)}
        right |= {own.points for own in paid} | {cost - extra for extra in extras}
    elif not line.row.typed:
        right = {cost}
    wrong = [points for points in stated if points not in right]
    if wrong:
        yield note_on(line, "repriced", was=wrong[0], points=cost)
    if wrong[1:]:
        yield note_on(line, "words_unread", text=", ".join(map(str, wrong[1:]))[:_LONGEST_QUOTE])


class _Sums:
    """A sum may be of one part or of all, and with or without the Base's upgrades."""

    def __init__(self, reading: Reading, army: Army, report: Report) -> None:
        self.exact = reading.exact
        core, reinforcement = (report.total(budget).spent for budget in BUDGETS)
        base = sum((total(unit_lines(army, unit)) for unit in army.units if unit.part == "base"), ZERO)
        staff = dict.fromkeys(BUDGETS, ZERO)
        for one in army.characters:
            staff[one.budget] += total(character_lines(army, one))
        self.spent = {
            "base": [base, ZERO],
            "core": [core, core - base, core - staff["core"], core - base - staff["core"], staff["core"]],
            "reinforcement": [reinforcement, reinforcement - staff["reinforcement"], staff["reinforcement"]],
        }
        self.spent["core"].append(core + _carried_over(reading))
        own = [points for sums in self.spent.values() for points in sums]
        self.spent[""] = [core + reinforcement, sum(staff.values(), ZERO), *own]
        self.limits: dict[str, list[Decimal]] = {budget: [report.total(budget).limit] for budget in BUDGETS}
        self.limits[""] = [
            *self.limits["core"],
            *self.limits["reinforcement"],
            report.core.limit + report.reinforcement.limit,
        ]
        figures = {part: sum(unit.figures for unit in army.units if unit.part == part) for part in UNIT_PARTS}
        self.figures = {*figures.values(), sum(figures.values())}
        pieces = sum(sum(army.works.of(budget).values()) for budget in BUDGETS)
        self.figures.add(sum(figures.values()) + pieces + len(army.characters))

    def notes(self, line: ReadLine) -> Iterator[Change]:
        cells = line.row.cells
        part = PARTS.find(cells.get("part", "")) or ""
        spent, limits = self.spent.get(part, self.spent[""]), self.limits.get(part, [])
        first, *others = numbers_in(cells.get("points", "")) or [spent[0]]
        # A heading may give only its limit, and the Base's only its figures.
        is_limit = line.kind != "total" and not others and first in (*limits, *self.figures)
        if first not in spent and not is_limit:
            yield note_on(line, "repriced", was=first, points=spent[0])
        # Our own list has the limits that its earlier battles left it.
        unread = [] if self.exact else [n for n in others if n not in (*self.spent[""], *limits, *self.figures)]
        unread += [count for count in numbers_in(cells.get("count", "")) if count not in self.figures]
        if unread:
            yield note_on(line, "words_unread", text=", ".join(map(str, unread)))


def _carried_over(reading: Reading) -> Decimal:
    """What earlier battles add to the Core of one of our own lists. Its remarks end in these amounts."""
    carried = ZERO
    for line in reading.lines:
        amount = line.row.cells.get("value", "").rpartition(": ")[2]
        if line.kind == "remark" and not any(map(str.isalpha, amount)) and len(found := numbers_in(amount)) == 1:
            carried += -found[0] if amount.startswith(("−", "-")) else found[0]
    return carried
