"""Puts a list's entries into an army. What the list does not speak of stays, and so does every roll."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any, NamedTuple, TypeVar

from .army import Army, Character, Unit, Works
from .changes import Change, change
from .character_names import character_name
from .commitments import committed
from .history import past_of
from .names import folded, unit_name
from .values import RESERVE

Fields = dict[str, Any]
E = TypeVar("E", Unit, Character)


class Listed(NamedTuple):
    """Each entry has only the fields that its list gave."""

    units: list[Fields]
    characters: list[Fields]
    works: Works


def _matched(listed: list[Fields], known: Sequence[E], *tests: Callable[[Fields, E], bool]) -> list[E | None]:
    """The surer tests go first, and each known entry is used once."""
    free = list(known)
    found: list[E | None] = [None] * len(listed)
    for test in tests:
        for n, fields in enumerate(listed):
            if not found[n] and (match := next((entry for entry in free if test(fields, entry)), None)):
                free.remove(match)
                found[n] = match
    return found


def _same_name(fields: Fields, entry: Unit | Character) -> bool:
    return "name" in fields and folded(fields["name"]) == folded(entry.name)


@lru_cache(maxsize=1024)
def _bare(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", folded(name).replace("э", "е"))
    return tuple("".join(c for c in letters if not unicodedata.combining(c)).replace("-", " ").split())


def _like_name(fields: Fields, entry: Unit | Character) -> bool:
    """Typed without its macrons, or with е for ё."""
    return "name" in fields and _bare(fields["name"]) == _bare(entry.name)


def _same_post(fields: Fields, one: Character) -> bool:
    """A list may say just "Karo" for the one who holds that office."""
    return "name" not in fields and (fields["part"], fields.get("office")) == (one.part, one.office)


def _units(army: Army, listed: list[Fields], language: str) -> tuple[tuple[Unit, ...], dict[int, int]]:
    """Also, the new number of each unit that was there."""
    old = _matched(
        listed,
        army.units,
        lambda new, unit: new.get("number") == unit.number and new["troop"] == unit.troop,
        _same_name,
        _like_name,
        lambda new, unit: new.get("number") == unit.number,
        lambda new, unit: (
            "number" not in new and "name" not in new and (new["part"], new["troop"]) == (unit.part, unit.troop)
        ),
    )
    taken = {fields["number"] for fields in listed if "number" in fields}
    kept = [unit.number if unit and unit.number not in taken else None for unit in old]
    free = (number for number in count(1) if number not in taken and number not in kept)
    units = [
        Unit(
            **{
                **(was.model_dump(exclude={"key"}) if was else {}),
                **new,
                "number": new.get("number") or number or next(free),
            }
        )
        for new, was, number in zip(listed, old, kept, strict=True)
    ]
    for n, (new, was) in enumerate(zip(listed, old, strict=True)):
        if "name" not in new and not was:
            units[n] = units[n].but(name=unit_name(army.but(units=tuple(units)), new["troop"], language))
    return tuple(units), {was.number: unit.number for was, unit in zip(old, units, strict=True) if was}


def _by_part(units: Sequence[Unit]) -> list[Fields]:
    return [unit.model_dump(exclude={"key"}) for unit in sorted(units, key=lambda unit: unit.part)]


def merged(army: Army, listed: Listed, language: str, in_campaign: bool) -> tuple[Army, list[Change]]:
    """The army with the list as its roster, and a note of each thing that was not taken as listed."""
    past = past_of(army)
    units, renumbered = _units(army, listed.units, language)
    known = [*past.living, *past.absent, *(past.veterans[key] for key in sorted(past.dead))]
    old = _matched(
        listed.characters,
        known,
        lambda new, one: new.get("id") == one.id,
        _same_name,
        _like_name,
        lambda new, one: _same_post(new, one) and "id" not in new and one in past.living,
    )
    ids = {one.id for one in known}
    reserved = {new.get("id") for new in listed.characters}
    characters: list[Character] = []
    notes: list[Change] = []
    for new, was in zip(listed.characters, old, strict=True):
        if was and was.id in past.dead:
            notes.append(change("dead_left_out", was))
            continue
        if was:
            one = was.but(
                **{
                    "leads": renumbered.get(was.leads or 0),
                    **new,
                    "id": was.id,
                    "rolled": was.rolled or new.get("rolled"),
                }
            )
            if was.rolled and new.get("rolled") and new["rolled"].characteristics != was.rolled.characteristics:
                notes.append(change("roll_kept", one))
            # Lists put the free character with the Reinforcement, which pays for his purchases.
            if one.part != was.part and (
                (in_campaign and was.rolled) or (was.part, one.part) == ("clan", "reinforcement")
            ):
                if one.budget != was.budget:
                    notes.append(change("part_kept", one, part=was.part))
                one = one.but(part=was.part)
        else:
            free = (key for n in count(1) if (key := f"c{n}") not in ids and key not in reserved)
            one = Character(**{**new, "id": new["id"] if "id" in new and new["id"] not in ids else next(free)})
            ids.add(one.id)
            if "name" not in new:
                # Seeded, so that the preview and the import agree.
                chance = Random(f"{army.name} {one.id}")
                so_far = army.but(characters=(*known, *characters))
                one = one.but(name=character_name(so_far, language, chance, woman=one.onna_bugeisha))
        if in_campaign and one.rolled and not (was and was.rolled):
            one = one.but(rolled=None)
            notes.append(change("roll_dropped", one))
        characters.append(one)
    if in_campaign:
        staying = {one.id for one in committed(army)} - {one.id for one in characters}
        for one in past.living:
            if one.id in staying:
                characters.append(one.but(office=RESERVE, leads=None))
                notes.append(change("kept_in_reserve", one))
    # A list by parts cannot tell how they were interleaved, and that alone is no change.
    same = _by_part(units) == _by_part(army.units)
    return army.but(units=army.units if same else units, characters=tuple(characters), works=listed.works), notes
