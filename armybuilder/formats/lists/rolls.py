"""A character's roll and raises, as a list writes them."""

import regex

from armybuilder.rules import limits
from armybuilder.rules.army import Rolled
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.merging import Fields
from armybuilder.rules.reading import Fault, Unreadable, read, shown

from .numbers import ROLL
from .questions import Asker
from .vocabulary import OTHERS, Thing

_SIGNED = r"[+−-]?\d{1,6}"
_VALUE = regex.compile(rf"[\s:=]*({_SIGNED})(?:\s*\(({_SIGNED})\))?")
# "4 2 3 1 0 2" or "4, 2, 3, 1, 0, 2", in a cell of its own.
_BARE = regex.compile(r"^(\d{1,2}(?:[\s,;]+\d{1,2}){3,})")


def values_in(text: str, asker: Asker) -> dict[str, tuple[int, int | None]]:
    """Each characteristic's value and modifier, from "Command 4 (+1), Tactics 2 (0)"."""
    text = text[: limits.NOTES].replace("−", "-")
    values: dict[str, tuple[int, int | None]] = {}
    if OTHERS.find(text) == "no":
        return values
    rest, end = "", 0
    for word in asker.vocabulary.scan(text, ["characteristic"]):
        key, value = asker.one(word.text, ["characteristic"]).key, _VALUE.match(text, word.end)
        if not value or key in values:
            raise Unreadable(Fault(code="not_understood", found=shown(text)))
        values[key] = (int(value[1]), int(value[2]) if value[2] else None)
        rest, end = rest + text[end : word.start], value.end()
    if any(map(str.isdigit, rest + text[end:])):
        raise Unreadable(Fault(code="not_understood", found=shown(text)))
    return values


def is_bare(roll: str) -> bool:
    """Whether it is only numbers, in the order of the rule set's characteristics."""
    return bool(ROLL.match(roll) or _BARE.match(roll))


def rolled_in(cells: dict[str, str], asker: Asker) -> Rolled:
    vocabulary, text = asker.vocabulary, cells["roll"]
    traits = asker.several(cells.get("rolled_traits", ""), ["trait"])
    values: dict[str, tuple[int, int | None]]
    if bare := ROLL.match(text) or _BARE.match(text):
        numbers = regex.findall(r"\d+", bare[1])
        rest = text[bare.end() :].strip(" ,;.")
        if len(numbers) > len(vocabulary.rules.characteristic) or any(map(str.isdigit, rest)):
            raise Unreadable(Fault(code="not_understood", found=shown(text)))
        values = {key: (int(n), None) for key, n in zip(vocabulary.rules.characteristic, numbers, strict=False)}
        traits += asker.several(rest, ["trait"])
    else:
        values = values_in(text, asker)
    if missing := [key for key in vocabulary.rules.characteristic if key not in values]:
        labels = ", ".join(vocabulary.label(Thing("characteristic", key)) for key in missing)
        raise Unreadable(Fault(code="roll_incomplete", found=labels))
    modifiers = {key: modifier for key, (_value, modifier) in values.items() if modifier is not None}
    if modifiers and len(modifiers) < len(values):
        raise Unreadable(Fault(code="not_understood", found=shown(text)))
    fields = {
        "characteristics": {key: value for key, (value, _modifier) in values.items()},
        "modifiers": modifiers or None,
        "traits": tuple(trait.key for trait in traits),
    }
    rolled = read(Rolled, fields | _favours(cells.get("favour", ""), asker))
    if rolled.swap and rolled.swap.chosen not in rolled.traits:
        raise Unreadable(Fault(code="not_understood", found=shown(cells["favour"])))
    return rolled


def _favours(text: str, asker: Asker) -> Fields:
    """As "Valour 1 → 3; Pious → Calm"."""
    fields: Fields = {}
    for favour in filter(str.strip, text.split(";")):
        was, _arrow, now = favour.replace("->", "→").replace("−", "-").partition("→")
        if number := regex.search(rf"\s({_SIGNED})\s*$", was):
            key = asker.one(was[: number.start()], ["characteristic"]).key
            fields["reroll"] = {"characteristic": key, "was": int(number[1]), "rolled": typed_number(now)}
        else:
            fields["swap"] = {"was": asker.one(was, ["trait"]).key, "chosen": asker.one(now, ["trait"]).key}
    return fields
