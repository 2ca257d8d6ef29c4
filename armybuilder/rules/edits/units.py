"""Edits of units and field works."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from .. import limits
from ..checks.characters import may_lead
from ..checks.units import base_figures, room_under_cap
from ..draft import Draft, KeyedUnit, new_unit
from ..names import folded, shortened, unit_name
from ..profiles import may_be_steadfast
from ..reading import read
from ..refusals import Refused
from ..ruleset import Names
from ..values import Budget, Count, Flag, Key, Positive, Several, Signed, UnitPart, Value
from .base import Edit, Player, changed, require_known, require_unchanged, typed_number

UnitField = Literal["name", "title", "notes", "number", "figures", "troop", "part", "steadfast"]


def starting_figures(draft: Draft, part: UnitPart, troop: str) -> int:
    """What the Base lacks; otherwise half a full unit, or what the cap leaves."""
    most = draft.rules.units.most_figures
    if part == "base":
        for group in draft.rules.base:
            if troop in group.troops and (lacking := group.figures - base_figures(draft, group)) > 0:
                return min(lacking, most)
    half = max(most // 2, 1)
    return min(half, room_under_cap(draft, part, troop) or half)


def _within_count(value: int) -> int:
    return min(max(value, 0), limits.COUNT)


def _insert(draft: Draft, index: int, unit: KeyedUnit) -> Draft:
    if len(draft.units) >= limits.UNITS:
        raise Refused("too_many_units", limit=limits.UNITS)
    return draft.but(units=(*draft.units[:index], unit, *draft.units[index:]))


def replace_unit(draft: Draft, unit: KeyedUnit) -> Draft:
    return draft.but(units=tuple(unit if other.key == unit.key else other for other in draft.units))


def find_unit(draft: Draft, key: str) -> KeyedUnit:
    for unit in draft.units:
        if unit.key == key:
            return unit
    raise Refused("unit_gone")


def _leaders_follow(draft: Draft, before: KeyedUnit, after: KeyedUnit | None) -> Draft:
    """A leader follows his unit to a new number, and steps down if it goes or he may no longer lead it."""
    if any(unit.number == before.number and unit.key != before.key for unit in draft.units):
        return draft
    characters = []
    for character in draft.characters:
        if character.leads != before.number:
            characters.append(character)
        elif after and (after.troop == before.troop or may_lead(draft, character, after)):
            characters.append(character.but(leads=after.number))
        else:
            characters.append(character.but(leads=None))
    return draft.but(characters=tuple(characters))


class AddUnit(Edit):
    op: Literal["add_unit"] = "add_unit"
    part: UnitPart
    troop: Key
    figures: Count | None = None
    upgrades: Several[Key] = Field((), exclude_if=lambda upgrades: not upgrades)

    def apply(self, draft: Draft, player: Player) -> Draft:
        require_known("troop", self.troop, draft.rules.troop)
        for upgrade in self.upgrades:
            require_known("upgrades", upgrade, draft.rules.upgrade)
        figures = starting_figures(draft, self.part, self.troop) if self.figures is None else self.figures
        unit = new_unit(draft, self.part, self.troop, figures, player.language, player.chance)
        upgrades = tuple(key for key in draft.rules.upgrade if key in self.upgrades)
        return _insert(draft, len(draft.units), unit.but(upgrades=upgrades))


class UnitEdit(Edit):
    unit: Key = Field(description="One of the army's `unit_keys`.")

    def _copy_after(self, draft: Draft, unit: KeyedUnit, figures: int, player: Player) -> Draft:
        copy = new_unit(draft, unit.part, unit.troop, figures, player.language, player.chance)
        return _insert(draft, draft.units.index(unit) + 1, copy.but(upgrades=unit.upgrades))


class ResizeUnit(UnitEdit):
    op: Literal["resize_unit"] = "resize_unit"
    by: Signed

    def apply(self, draft: Draft, player: Player) -> Draft:
        unit = find_unit(draft, self.unit)
        return replace_unit(draft, unit.but(figures=_within_count(unit.figures + self.by)))


def _typed(fields: Mapping[UnitField, Any]) -> dict[str, Any]:
    return {key: typed_number(value, 0) if key in ("number", "figures") else value for key, value in fields.items()}


def _made_up_in(draft: Draft, unit: KeyedUnit, language: str) -> bool:
    """Whether the unit has a name that the site suggests for its troop in that language."""
    troop, length = draft.rules.troop[unit.troop], draft.rules.units.name_length
    names = troop.unit_names.read(language) or (troop.label.read(language) or troop.key,)
    if any(folded(unit.name) == folded(shortened(name, length)) for name in names):
        return True
    # When the names run out, the first one is numbered.
    number = unit.name.rpartition(" ")[2]
    return number.isdecimal() and unit.name == f"{shortened(names[0], length - len(number) - 1)} {number}"


def _name_for_troop(draft: Draft, unit: KeyedUnit, troop: str, player: Player) -> str:
    """A name that the site made up follows the troop, and keeps its language."""
    for language in (player.language, *Names.model_fields):
        if _made_up_in(draft, unit, language):
            return unit_name(draft, troop, language)
    return unit.name


class ChangeUnit(UnitEdit):
    op: Literal["change_unit"] = "change_unit"
    set: dict[UnitField, Any]
    was: dict[UnitField, Any] = {}

    def apply(self, draft: Draft, player: Player) -> Draft:
        before = find_unit(draft, self.unit)
        unit = changed(before, _typed(self.set), _typed(self.was))
        require_known("troop", unit.troop, draft.rules.troop)
        if unit.troop != before.troop and not may_be_steadfast(draft, unit):
            unit = unit.but(steadfast=False)
        if unit.troop != before.troop and "name" not in self.set:
            unit = unit.but(name=_name_for_troop(draft, before, unit.troop, player))
        return _leaders_follow(replace_unit(draft, unit), before, unit)


class UpgradeUnit(UnitEdit):
    op: Literal["upgrade_unit"] = "upgrade_unit"
    upgrade: Key
    on: Flag = True

    def apply(self, draft: Draft, player: Player) -> Draft:
        require_known("upgrade", self.upgrade, draft.rules.upgrade)
        unit = find_unit(draft, self.unit)
        wanted = {*unit.upgrades, self.upgrade} if self.on else set(unit.upgrades) - {self.upgrade}
        return replace_unit(draft, unit.but(upgrades=tuple(key for key in draft.rules.upgrade if key in wanted)))


class SplitUnit(UnitEdit):
    op: Literal["split_unit"] = "split_unit"
    figures: Positive | None = Field(None, description="How many leave for the new unit; half by default.")

    def apply(self, draft: Draft, player: Player) -> Draft:
        unit = find_unit(draft, self.unit)
        leaving = self.figures or unit.figures // 2
        if not 0 < leaving < unit.figures:
            raise Refused("cannot_split", name=unit.tag, found=unit.figures)
        unit = unit.but(figures=unit.figures - leaving)
        return self._copy_after(replace_unit(draft, unit), unit, leaving, player)


class DuplicateUnit(UnitEdit):
    op: Literal["duplicate_unit"] = "duplicate_unit"

    def apply(self, draft: Draft, player: Player) -> Draft:
        unit = find_unit(draft, self.unit)
        return self._copy_after(draft, unit, unit.figures, player)


class ReorderUnit(UnitEdit):
    op: Literal["reorder_unit"] = "reorder_unit"
    by: Signed = Field(description="Places to move within its part: -1 is up.")

    def apply(self, draft: Draft, player: Player) -> Draft:
        unit = find_unit(draft, self.unit)
        peers = [other for other in draft.units if other.part == unit.part]
        place = max(peers.index(unit) + self.by, 0)
        peers.remove(unit)
        peers.insert(place, unit)
        return draft.but(units=tuple(peers.pop(0) if other.part == unit.part else other for other in draft.units))


class RemoveUnit(UnitEdit):
    op: Literal["remove_unit"] = "remove_unit"

    def apply(self, draft: Draft, player: Player) -> Draft:
        unit = find_unit(draft, self.unit)
        rest = tuple(other for other in draft.units if other.key != unit.key)
        return _leaders_follow(draft.but(units=rest), unit, None)


class WorksEdit(Edit):
    part: Budget
    work: Key

    def _pieces(self, draft: Draft) -> int:
        require_known("work", self.work, draft.rules.work)
        return draft.works.of(self.part).get(self.work, 0)

    def _with_pieces(self, draft: Draft, pieces: int) -> Draft:
        works = {**draft.works.of(self.part), self.work: pieces}
        bought = {key: count for key, count in works.items() if count}
        return draft.but(works=draft.works.model_copy(update={self.part: bought}))


class AddWorks(WorksEdit):
    op: Literal["add_works"] = "add_works"
    by: Signed

    def apply(self, draft: Draft, player: Player) -> Draft:
        return self._with_pieces(draft, _within_count(self._pieces(draft) + self.by))


class _Pieces(Value):
    pieces: Count


class ChangeWorks(WorksEdit):
    op: Literal["change_works"] = "change_works"
    set: dict[Literal["pieces"], Any]
    was: dict[Literal["pieces"], Any] = {}

    def apply(self, draft: Draft, player: Player) -> Draft:
        now = self._pieces(draft)
        wanted = read(_Pieces, {"pieces": typed_number(self.set.get("pieces", now), 0)}).pieces
        require_unchanged(now, typed_number(self.was.get("pieces", now), 0), wanted)
        return self._with_pieces(draft, wanted)
