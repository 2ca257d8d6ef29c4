"""What was made of each line, column and sheet, for the page and the API to show."""

from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.rules.army import Army
from armybuilder.rules.prices import total
from armybuilder.rules.values import Points, Value
from armybuilder.wording.terms import PARTS as PART_LABELS
from armybuilder.wording.terms import signed

from . import words
from .choices import SKIP
from .columns import meanings
from .entries import Entry
from .notes import is_passed_over, receipts
from .reading import Reading, ReadLine
from .vocabulary import PARTS, Thing, Vocabulary

_LONGEST_SOURCE = 200


class ListLine(Value):
    """A line with several entries is given once for each."""

    id: str
    line: int = Field(description="Its number in its sheet.")
    sheet: str
    source: str
    kind: str = Field(
        description="`unit`, `character`, `work`, `heading`, `skip`, `detail` of the entry above, `label` of the one "
        "below, a table's `header`, a `total`, `title`, `army`, `clan`, `general`, `rulings`, `adjustments`, `remark`, "
        "or `unknown`."
    )
    message: str = Field(description="What was made of it, in words.")
    part: str | None = None
    troop: str | None = None
    work: str | None = None
    count: int | None = None
    copies: int = 1
    upgrades: tuple[str, ...] = ()
    office: str | None = None
    name: str = ""
    points: Points | None = None


class ListColumn(Value):
    id: str
    sheet: str
    heading: str
    meaning: str
    samples: list[str]


class ListSheet(Value):
    id: str
    name: str
    read: bool


class Overview(Value):
    lines: list[ListLine] = []
    columns: list[ListColumn] = []
    column_meanings: dict[str, str] = Field({}, description="What a column can mean, with labels.")
    sheets: list[ListSheet] = []


def overview_of(reading: Reading, army: Army, title: ReadLine | None) -> Overview:
    paid = receipts(reading, army)
    lines = []
    for line in reading.lines:
        shown = _line(line, reading, army, title)
        if line.row.id in paid:
            shown = shown.but(points=total(paid[line.row.id]) * shown.copies)
        lines.append(shown)
    columns = [
        ListColumn(id=one.id, sheet=one.sheet, heading=one.heading, meaning=one.meaning, samples=_short(one.samples))
        for one in reading.columns
        if one.samples
    ]
    sheets = [ListSheet(id=one.id, name=one.name, read=one.is_read) for one in reading.sheets]
    labels = {**meanings(reading.vocabulary), SKIP: _("Not read")} if columns else {}
    return Overview(lines=lines, columns=columns, column_meanings=labels, sheets=sheets if len(sheets) > 1 else [])


def _short(texts: list[str]) -> list[str]:
    return [text[:_LONGEST_SOURCE] for text in texts]


def _line(line: ReadLine, reading: Reading, army: Army, title: ReadLine | None) -> ListLine:
    row = line.row
    shown = ListLine(
        id=row.id, line=row.line, sheet=row.sheet, source=row.source[:_LONGEST_SOURCE], kind=line.kind, message=""
    )
    if line.entry:
        fields = line.entry.fields
        return shown.but(
            kind=line.entry.kind or "unknown",
            message=_entry_text(line.entry, reading.vocabulary),
            count=fields.get("figures", fields.get("count")),
            copies=line.entry.copies,
            **{key: fields[key] for key in ("part", "troop", "work", "upgrades", "office", "name") if key in fields},
        )
    if line.kind == "title" and row.cells.get("clan") == army.clan:
        named = [_("The army’s name")] if line is title else []
        return shown.but(message=" · ".join([*named, _clan_text(army, reading.vocabulary)]))
    if is_passed_over(line, reading, title):
        return shown.but(kind=SKIP, message=_("Left out"))
    if line.kind == "heading" and not line.doubt and (part := PARTS.find(line.part)):
        return shown.but(part=part, message=_("Heading: {part}").format(part=PART_LABELS[part]))
    if line.kind == "clan" and not line.doubt:
        return shown.but(message=_clan_text(army, reading.vocabulary))
    texts = {
        "heading": _("Heading"),
        "detail": _("Adds to the entry above"),
        "label": _("Names the entry below"),
        "header": _("The columns’ headings"),
        "total": _("A sum, which is only checked"),
        "title": _("The army’s name"),
        "army": _("The army’s name"),
    }
    return shown.but(message=texts.get(line.kind) or words.written(words.HEADERS, line.kind))


def _clan_text(army: Army, vocabulary: Vocabulary) -> str:
    return f"{words.written(words.HEADERS, 'clan')} {vocabulary.label(Thing('clan', army.clan))}"


def _entry_text(entry: Entry, vocabulary: Vocabulary) -> str:
    def label(kind: str, key: str = "") -> str:
        return vocabulary.label(Thing(kind, key or fields[kind]))

    fields = entry.fields
    if not entry.kind:
        return ""
    said = [fields.get("name", "")]
    if entry.kind == "character":
        said.append(label("office") if fields.get("office") else words.written(words.OTHERS, "character"))
    elif entry.kind == "unit":
        said.append(f"{fields.get('figures', '?')} × {label('troop')}")
    else:
        said.append(f"{fields.get('count', '?')} × {label('work')}")
    for kind in ("upgrade", "trait", "skill"):
        said += [f"+{label(kind, key)}" for key in fields.get(f"{kind}s", ())]
    said += [f"{label('characteristic', key)} {signed(by)}" for key, by in fields.get("raises", {}).items()]
    said += [label("flag", flag) for flag in ("steadfast", "onna_bugeisha") if fields.get(flag)]
    if fields.get("leads"):
        said.append(f"{words.written(words.COLUMNS, 'leads')} #{fields['leads']}")
    if rolled := fields.get("rolled"):
        said.append("/".join(map(str, rolled.characteristics.values())))
        said += [label("trait", key) for key in rolled.traits]
    if "part" in fields:
        said.append(str(PART_LABELS[fields["part"]]))
    if entry.copies > 1:
        said.append(_("Copies: {count}").format(count=entry.copies))
    return " · ".join(filter(None, said))
