"""What a list says of the whole army: its name, clan, general, rulings and adjustments."""

from typing import TypeVar

from armybuilder.rules.army import Adjustments, Rulings
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.merging import Fields
from armybuilder.rules.reading import Fault, Unreadable, read, shown
from armybuilder.rules.values import Name, Value

from .lines import LONGEST_LINE
from .numbers import ANY_NUMBER
from .questions import Asker
from .rows import Row, from_cell
from .vocabulary import HEADERS, PARTS

_FLAGS = {"true": True, "false": False}
V = TypeVar("V", Rulings, Adjustments)


class _Names(Value):
    name: Name = ""
    general: Name = ""


def take(kind: str, row: Row, asker: Asker, heading: Fields) -> None:
    """Puts what the row says into `heading`."""
    value = row.cells.get("value", "")
    if kind == "clan":
        _take_clan(value, asker, heading)
    elif kind in ("entry", "heading") and row.cells.get("clan") and row.kind != "title":
        _take_clan(row.cells["clan"], asker, heading)
    elif kind in ("army", "general"):
        key = "name" if kind == "army" else "general"
        _set_once(heading, key, getattr(read(_Names, {key: from_cell(value)}), key), row)
    elif kind == "rulings":
        rulings = {key: _FLAGS.get(text, text) for key, text in _pairs(value)}
        _set_once(heading, kind, _settings(Rulings, rulings, value), row)
    elif kind == "adjustments":
        sums = {PARTS.find(key) or key: typed_number(text) for key, text in _pairs(value)}
        _set_once(heading, kind, _settings(Adjustments, sums, value), row)


def _take_clan(text: str, asker: Asker, heading: Fields) -> None:
    """Words beside the clan's name, as in "Hayashi (archers)", are noted."""
    found = asker.vocabulary.scan(text[:LONGEST_LINE], ["clan"])
    clans = {word.thing.key for word in found if word.thing}
    key = clans.pop() if len(clans) == 1 else asker.one(text, ["clan"]).key
    if heading.setdefault("clan", key) != key:
        raise Unreadable(Fault(code="two_clans", found=shown(text)))
    if any(word.thing for word in found):
        asker.row.unread += [word.text for word in found if not word.thing and HEADERS.find(word.text) != "clan"]
    asker.row.unread += ANY_NUMBER.findall(text)


def _set_once(heading: Fields, key: str, value: object, row: Row) -> None:
    if heading.setdefault(key, value) != value:
        raise Unreadable(Fault(code="said_twice", found=shown(row.source)))


def _settings(model: type[V], given: Fields, text: str) -> V:
    try:
        return read(model, given)
    except Unreadable:
        # The model's own faults would speak of its keys.
        raise Unreadable(Fault(code="not_understood", found=shown(text))) from None


def _pairs(text: str) -> list[tuple[str, str]]:
    pairs = [pair.partition("=") for pair in text.split(";")]
    return [(key.strip(), value.strip()) for key, _equals, value in pairs]
