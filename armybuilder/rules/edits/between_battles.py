"""The moves that only make sense once an army has fought."""

from typing import Any, Literal

from pydantic import Field

from .. import limits
from ..checks.characters import back_in_his_place
from ..draft import Draft, draft_of
from ..freedoms import trade_figures
from ..history import past_of
from ..reading import read
from ..refusals import Refused
from ..values import Key, Positive, Value
from .base import Edit, Player, typed_number
from .characters import CharacterEdit, Hire, RemoveCharacter, find_character, replace_character
from .units import RemoveUnit, UnitEdit, find_unit, replace_unit


class _Figures(Value):
    figures: Positive


class Transfer(UnitEdit):
    """A24: moves figures to another standing unit of the same troop."""

    op: Literal["transfer"] = "transfer"
    to: Key
    figures: Any = Field(json_schema_extra={"type": ["integer", "string"]})

    def apply(self, draft: Draft, player: Player) -> Draft:
        count = read(_Figures, {"figures": typed_number(self.figures)}).figures
        source, target = find_unit(draft, self.unit), find_unit(draft, self.to)
        if not trade_figures(source, target):
            raise Refused("transfer_barred")
        if count >= source.figures:
            raise Refused("transfer_empties", name=source.tag, limit=max(source.figures - 1, 0))
        if count > (room := draft.rules.units.most_figures - target.figures):
            raise Refused("transfer_overfills", name=target.tag, limit=max(room, 0))
        draft = replace_unit(draft, source.but(figures=source.figures - count))
        return replace_unit(draft, target.but(figures=target.figures + count))


class RestoreStanding(Edit):
    """Puts the Base, the Core's units and its field works back as they were in the last battle."""

    op: Literal["restore_standing"] = "restore_standing"

    def apply(self, draft: Draft, player: Player) -> Draft:
        if not draft.battles:
            raise Refused("no_battle_yet")
        last, names = draft.battles[-1], {unit.number: unit for unit in draft.units}
        standing = [
            unit.but(name=now.name, title=now.title, notes=now.notes) if (now := names.get(unit.number)) else unit
            for unit in last.units
            if unit.standing
        ]
        numbers = {unit.number for unit in standing}
        others = [unit for unit in draft.units if not unit.standing and unit.number not in numbers]
        restored = draft.but(units=(*standing, *others)[: limits.UNITS], works=draft.works.but(core=last.works.core))
        return draft_of(restored, player.chance, draft.units)


class ClearReinforcement(Edit):
    """Removes its units and field works. Its characters stay, since leaving one out is a dismissal."""

    op: Literal["clear_reinforcement"] = "clear_reinforcement"

    def apply(self, draft: Draft, player: Player) -> Draft:
        for unit in draft.units:
            if not unit.standing:
                draft = RemoveUnit(unit=unit.key).apply(draft, player)
        return draft.but(works=draft.works.but(reinforcement={}))


class Recall(CharacterEdit):
    """Lists a veteran again as he last was: in reserve, if his office has been filled."""

    op: Literal["recall"] = "recall"

    def apply(self, draft: Draft, player: Player) -> Draft:
        past = past_of(draft)
        if self.character not in past.veterans or self.character in past.dead:
            raise Refused("character_gone")
        veteran = past.veterans[self.character]
        if veteran not in past.absent:
            now = find_character(draft, self.character)
            restored = veteran.but(name=now.name, notes=now.notes, office=now.office, leads=now.leads)
            return replace_character(draft, restored)
        if len(draft.characters) >= limits.CHARACTERS:
            raise Refused("too_many_characters", limit=limits.CHARACTERS)
        return draft.but(characters=(*draft.characters, back_in_his_place(draft, past.living, veteran)))


class ReplaceFree(CharacterEdit):
    """A29: lets the free character go, and rolls another for his office."""

    op: Literal["replace_free"] = "replace_free"

    def apply(self, draft: Draft, player: Player) -> Draft:
        old = find_character(draft, self.character)
        if old.part != "clan":
            raise Refused("not_free_character", name=old.tag)
        draft = Hire(part="clan").apply(RemoveCharacter(character=old.id).apply(draft, player), player)
        return replace_character(draft, draft.characters[-1].but(office=old.office, leads=old.leads))
