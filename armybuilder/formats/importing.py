"""One way in for every kind of file: an army file, a spreadsheet or a typed list."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from armybuilder.rules import limits
from armybuilder.rules.army import Army, blank_army
from armybuilder.rules.changes import Change, change
from armybuilder.rules.merging import Listed, merged
from armybuilder.rules.reading import Fault, Unreadable, shown
from armybuilder.rules.references import check_army
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import BUDGETS, UNIT_PARTS, ZERO
from armybuilder.wording.terms import language

from .decoding import decoded
from .json_file import TOO_BIG, load_army
from .lists.entries import stated_points
from .lists.reading import Reading, read_list
from .lists.vocabulary import Vocabulary


class Imported(NamedTuple):
    army: Army
    # What was not taken as it was written.
    notes: list[Change]


def is_json(text: str) -> bool:
    start = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE} \t\r\n")
    # A forum's "[b]" and a chat's "[12:03]" begin no JSON.
    return bool(re.match(r'\{|\[\s*+(?:[{\["\]]|\d++\s*+[,\]]|$)', start))


def text_of(raw: bytes) -> tuple[str, list[Change]]:
    text, unread = decoded(raw)
    return text, [change("sheet_unread", name=name) for name in unread]


def _tidied(text: str) -> str:
    if len(text) > limits.FILE_BYTES:
        raise Unreadable(TOO_BIG)
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.strip():
        raise Unreadable(Fault(code="no_content"))
    if "\0" in text or any(unicodedata.category(c) == "Cs" for c in set(text)):
        raise Unreadable(Fault(code="not_a_list"))
    text = text.rstrip("\n\t ;,")
    if text.count("\n") >= limits.LINES:
        raise Unreadable(Fault(code="too_many_lines", limit=limits.LINES))
    return text


def _clan(given: str | None, rules: RuleSet) -> str:
    found = Vocabulary(rules).candidates(given or "", ["clan"])
    if len(found) != 1:
        code = "unknown_value" if given else "no_clan"
        raise Unreadable(Fault(place="clan", code=code, found=shown(given), choices=tuple(rules.clan)))
    return found[0].key


def new_army_from(
    text: str, clan: str | None = None, answers: Mapping[str, str] = {}, under: Army | None = None
) -> Imported:
    """`clan` is for a list that names none, and `under` has the rules that a list is read by."""
    if is_json(text):
        return Imported(load_army(text.encode(errors="surrogatepass"), clan), [])
    blank = blank_army(under.ruleset, under.rulings) if under else blank_army()
    reading = read_list(_tidied(text), blank.rules, answers)
    heading = {"name": reading.title, **reading.heading}
    heading["clan"] = heading.get("clan") or _clan(clan, blank.rules)
    return _with_list(blank.but(**heading), reading, in_campaign=False)


def updated_from(text: str, army: Army, in_campaign: bool, answers: Mapping[str, str] = {}) -> Imported:
    """In a campaign only the roster and the names are taken: the rest is not the player's to set."""
    if not is_json(text):
        reading = read_list(_tidied(text), army.rules, answers)
        if not reading.entries:
            raise Unreadable(Fault(code="no_entries"))
        own = {key: value for key, value in reading.heading.items() if not in_campaign or isinstance(value, str)}
        return _with_list(army.but(**own), reading, in_campaign)
    file = load_army(text.encode(errors="surrogatepass"), army.clan)
    if not in_campaign:
        return Imported(file, [])
    check_army(army.but(units=file.units, characters=file.characters, works=file.works, clan=file.clan))
    listed = Listed([dict(unit) for unit in file.units], [dict(one) for one in file.characters], file.works)
    return Imported(*merged(army.but(name=file.name, general=file.general, clan=file.clan), listed, language(), True))


def _with_list(army: Army, reading: Reading, in_campaign: bool) -> Imported:
    army, notes = merged(army, reading.listed, language(), in_campaign)
    notes += [change("passed_over", line=row.line, text=row.source[:200]) for row in reading.passed_over]
    return Imported(army, [*notes, *_repriced(army, reading)])


def _repriced(army: Army, reading: Reading) -> Iterator[Change]:
    """Stated points are never trusted."""
    report = review(army)
    priced_units = list(zip(army.units, report.units, strict=True))
    # Within each part, the units stand in the list's order.
    units = {part: [priced.cost for unit, priced in priced_units if unit.part == part] for part in UNIT_PARTS}
    base = sum(units["base"], ZERO)
    staff = {one.name: priced.cost for one, priced in zip(army.characters, report.characters, strict=True)}
    for row, kind, fields in reading.entries:
        if kind == "work":
            cost = fields["count"] * army.rules.work[fields["work"]].price
        else:
            cost = units[fields["part"]].pop(0) if kind == "unit" else staff.get(fields.get("name", ""))
        if cost is not None and (stated := stated_points(row.cells.get("points", ""))) not in (None, cost):
            yield change("repriced", line=row.line, was=stated, points=cost)
    spent = {budget: report.total(budget).spent for budget in BUDGETS}
    # A sum may be of one part or of all, and with or without the Base's upgrades.
    sums = {
        "base": [base, ZERO],
        "core": [spent["core"], spent["core"] - base],
        "reinforcement": [spent["reinforcement"]],
    }
    for row, part, stated in reading.totals:
        right = sums.get(part) or [sum(spent.values(), ZERO), *(points for own in sums.values() for points in own)]
        if stated not in right and part != "base":
            yield change("repriced", line=row.line, was=stated, points=right[0])
