"""One way in for every kind of file: an army file, a spreadsheet or a typed list."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from armybuilder.rules import limits
from armybuilder.rules.army import Army, blank_army
from armybuilder.rules.changes import Change
from armybuilder.rules.merging import Listed, merged
from armybuilder.rules.reading import Fault, Unreadable, shown
from armybuilder.rules.references import check_army
from armybuilder.rules.review import review
from armybuilder.rules.ruleset import RuleSet
from armybuilder.wording.terms import language

from .decoding import decoded
from .json_file import TOO_BIG, load_army
from .lists.choices import Choices
from .lists.notes import stated_notes, unread_notes
from .lists.overview import Overview, overview_of
from .lists.reading import Reading, ReadLine, read_list
from .lists.rows import from_cell
from .lists.sheets import workbook_text
from .lists.vocabulary import Vocabulary
from .workbook import read_sheets


class Imported(NamedTuple):
    army: Army
    # What was not taken as it was written.
    notes: list[Change]


class Preview(NamedTuple):
    """While it has faults, its army has only the lines that are settled."""

    army: Army
    notes: list[Change] = []
    faults: list[Fault] = []
    # None for an army file.
    reading: Reading | None = None
    # The line that gave the army its name.
    title: ReadLine | None = None

    def overview(self) -> Overview:
        return overview_of(self.reading, self.army, self.title) if self.reading else Overview()

    def accepted(self) -> Imported:
        """Of the faults, those that come first in reading are raised: a table's, then its lines', then the rest."""
        if self.reading and (first := self.reading.faults or self.reading.doubts):
            raise Unreadable(*first)
        if self.faults:
            raise Unreadable(*self.faults)
        return Imported(self.army, self.notes)


def is_json(text: str) -> bool:
    start = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE} \t\r\n")
    # A forum's "[b]", a chat's "[12:03]" and a sheet's "[[Staff]]" begin no JSON.
    if re.match(r"\[\[[^\[\]\r\n]{1,80}\]\][ \t]*\r?\n\s*\S", start):
        return False
    return bool(re.match(r'\{|\[\s*+(?:[{\["\]]|\d++\s*+[,\]]|$)', start))


def text_of(raw: bytes) -> tuple[str, list[Change]]:
    """Nothing is lost on the way to text, so there are no notes: a workbook's text has all its sheets."""
    if raw.startswith(b"PK\x03\x04") and len(raw) <= limits.FILE_BYTES:
        return workbook_text(read_sheets(raw)), []
    return decoded(raw).text, []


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
    return preview_new_army(text, clan, Choices(answers=dict(answers)), under).accepted()


def updated_from(text: str, army: Army, in_campaign: bool, answers: Mapping[str, str] = {}) -> Imported:
    """In a campaign only the roster and the names are taken: the rest is not the player's to set."""
    return preview_update(text, army, in_campaign, Choices(answers=dict(answers))).accepted()


def preview_new_army(text: str, clan: str | None, choices: Choices, under: Army | None = None) -> Preview:
    if is_json(text):
        return Preview(load_army(text.encode(errors="surrogatepass"), clan))
    blank = blank_army(under.ruleset, under.rulings) if under else blank_army()
    reading = read_list(_tidied(text), blank.rules, choices)
    titles = [line for line in reading.lines if line.kind == "title"]
    heading, title, faults = dict(reading.heading), None, []
    if titles and "name" not in heading:
        title = titles[0]
        name = from_cell(title.row.cells["value"])
        heading["name"] = name[: limits.NAME]
        title.row.unread.append(name[limits.NAME :])
    # A clan in a title may be the enemy's, so the one that the player chose goes before it.
    in_titles = {line.row.cells["clan"] for line in titles if "clan" in line.row.cells}
    if not clan and len(in_titles) == 1:
        clan = in_titles.pop()
    if "clan" not in heading:
        try:
            heading["clan"] = _clan(clan, blank.rules)
        except Unreadable as error:
            faults = list(error.faults)
    if not _has_entries(reading) and "clan" not in reading.heading:
        faults = [Fault(code="no_entries")]
    return _with_list(blank.but(**heading), reading, title, faults, in_campaign=False)


def preview_update(text: str, army: Army, in_campaign: bool, choices: Choices) -> Preview:
    if not is_json(text):
        reading = read_list(_tidied(text), army.rules, choices)
        own = {key: value for key, value in reading.heading.items() if not in_campaign or isinstance(value, str)}
        for line in reading.lines:
            if (
                line.kind in reading.heading
                and line.kind not in own
                and getattr(army, line.kind) != reading.heading[line.kind]
            ):
                line.kind = "aside"
        faults = [] if _has_entries(reading) else [Fault(code="no_entries")]
        return _with_list(army.but(**own), reading, None, faults, in_campaign)
    file = load_army(text.encode(errors="surrogatepass"), army.clan)
    if not in_campaign:
        return Preview(file)
    check_army(army.but(units=file.units, characters=file.characters, works=file.works, clan=file.clan))
    listed = Listed([dict(unit) for unit in file.units], [dict(one) for one in file.characters], file.works)
    army = army.but(name=file.name, general=file.general, clan=file.clan, colour=file.colour, crest=file.crest)
    return Preview(*merged(army, listed, language(), True))


def _has_entries(reading: Reading) -> bool:
    return any(line.kind == "entry" for line in reading.lines)


def _with_list(army: Army, reading: Reading, title: ReadLine | None, faults: list[Fault], in_campaign: bool) -> Preview:
    army, notes = merged(army, reading.listed, language(), in_campaign)
    notes += [*unread_notes(reading, title), *stated_notes(reading, army, review(army))]
    return Preview(army, notes, [*reading.faults, *reading.doubts, *faults], reading, title)
