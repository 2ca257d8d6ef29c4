"""Edits of characters: hiring, rolling, buying for them, and the staff."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from .. import dice, limits
from ..army import Character, Rolled
from ..character_names import character_name, name_as
from ..checks.characters import free_office, may_lead, office_bar
from ..checks.clans import favours_left
from ..draft import Draft, new_key
from ..freedoms import hiring_parts
from ..history import past_of
from ..refusals import Refused
from ..values import RESERVE, CharacterPart, Flag, Key, Name, Signed
from .base import Edit, Player, changed, require_known, typed_number

CharacterField = Literal["name", "notes", "part", "office", "leads", "onna_bugeisha"]


def replace_character(draft: Draft, character: Character) -> Draft:
    return draft.but(characters=tuple(character if c.id == character.id else c for c in draft.characters))


def find_character(draft: Draft, character_id: str) -> Character:
    for character in draft.characters:
        if character.id == character_id:
            return character
    raise Refused("character_gone")


class Hire(Edit):
    """Hires a character and rolls him."""

    op: Literal["hire"] = "hire"
    part: CharacterPart
    name: Name = ""
    appoint: Flag = Field(False, description="Also give him an office that costs nothing, as the builder does.")

    def apply(self, draft: Draft, player: Player) -> Draft:
        if len(draft.characters) >= limits.CHARACTERS:
            raise Refused("too_many_characters", limit=limits.CHARACTERS)
        if self.part not in hiring_parts(draft, past_of(draft)):
            raise Refused("free_character_taken" if draft.clan_rules.free_characters else "no_free_character")
        character = Character(
            id=new_key(player.chance),
            name=self.name.strip() or character_name(draft, player.language, player.chance, player.name_taken),
            part=self.part,
            rolled=dice.roll_character(draft, player.chance),
        )
        if self.appoint:
            character = character.but(office=free_office(draft, character))
        return draft.but(characters=(*draft.characters, character))


class CharacterEdit(Edit):
    character: Key


class RollCharacter(CharacterEdit):
    """Rolls a placeholder, or rolls a practice character again."""

    op: Literal["roll"] = "roll"

    def apply(self, draft: Draft, player: Player) -> Draft:
        character = find_character(draft, self.character)
        return replace_character(draft, character.but(rolled=dice.roll_character(draft, player.chance)))


def _typed(fields: Mapping[CharacterField, Any]) -> dict[str, Any]:
    typed: dict[str, Any] = {key: typed_number(value) if key == "leads" else value for key, value in fields.items()}
    if typed.get("office") == "":
        typed["office"] = None
    return typed


def _appointed(draft: Draft, character: Character, office: str | None) -> Character:
    """In his new office, and no longer leading a unit that it does not let him lead."""
    character = character.but(office=office)
    still_leads = any(may_lead(draft, character, unit) for unit in draft.units if unit.number == character.leads)
    return character if still_leads else character.but(leads=None)


class ChangeCharacter(CharacterEdit):
    """Taking an office that has one holder swaps with him, if he may; taking a unit relieves its leader.

    A name that was drawn follows the mark of the onna-bugeisha.
    """

    op: Literal["change_character"] = "change_character"
    set: dict[CharacterField, Any]
    was: dict[CharacterField, Any] = {}

    def apply(self, draft: Draft, player: Player) -> Draft:
        before = find_character(draft, self.character)
        character = changed(before, _typed(self.set), _typed(self.was))
        if character.onna_bugeisha != before.onna_bugeisha and "name" not in self.set:
            character = character.but(name=name_as(character.name, character.onna_bugeisha))
        others = [other for other in past_of(draft).living if other.id != character.id]
        if character.office != before.office:
            if character.post:
                require_known("office", character.post, [*draft.rules.office, RESERVE])
                holder = next((other for other in others if other.office == character.office), None)
                if holder and not draft.rules.office[character.post].several:
                    barred = before.post and office_bar(draft, holder, before.post)
                    office = free_office(draft, holder) if barred else before.office
                    draft = replace_character(draft, _appointed(draft, holder, office))
            if "leads" not in self.set:
                character = _appointed(draft, character, character.office)
        if character.leads and character.leads != before.leads:
            relieved = tuple(c.but(leads=None) if c.leads == character.leads else c for c in draft.characters)
            draft = draft.but(characters=relieved)
        return replace_character(draft, character)


class Raise(CharacterEdit):
    op: Literal["raise"] = "raise"
    characteristic: Key
    by: Signed = 1

    def apply(self, draft: Draft, player: Player) -> Draft:
        require_known("characteristic", self.characteristic, draft.rules.characteristic)
        character = find_character(draft, self.character)
        count = min(character.raises.get(self.characteristic, 0) + self.by, limits.COUNT)
        raises = {key: n for key, n in {**character.raises, self.characteristic: count}.items() if n > 0}
        return replace_character(draft, character.but(raises=raises))


class Buy(CharacterEdit):
    """Buys a trait or a skill, or gives it back."""

    op: Literal["buy"] = "buy"
    kind: Literal["trait", "skill"]
    key: Key
    on: Flag = True

    def apply(self, draft: Draft, player: Player) -> Draft:
        require_known("key", self.key, getattr(draft.rules, self.kind))
        character = find_character(draft, self.character)
        field = f"{self.kind}s"
        keys = list(getattr(character, field))
        if self.on and self.key not in keys:
            keys.append(self.key)
        elif not self.on and self.key in keys:
            keys.remove(self.key)
        return replace_character(draft, changed(character, {field: keys}, {}))


class RemoveCharacter(CharacterEdit):
    op: Literal["remove_character"] = "remove_character"

    def apply(self, draft: Draft, player: Player) -> Draft:
        gone = find_character(draft, self.character)
        return draft.but(characters=tuple(c for c in draft.characters if c.id != gone.id))


def favour_bar(draft: Draft, character: Character) -> str | None:
    """A19: why the character cannot have the favour now, if so."""
    past = past_of(draft)
    if not draft.clan_rules.favours:
        return "no_favour"
    if favours_left(draft, past) <= 0 or (character.rolled and character.rolled.favours):
        return "favour_used"
    if character.id in past.veterans:
        return "favour_too_late"
    if not character.rolled or not dice.values_possible(draft.rules, character.rolled):
        return "favour_needs_roll"
    return None


class Favour(CharacterEdit):
    def apply(self, draft: Draft, player: Player) -> Draft:
        character = find_character(draft, self.character)
        if (bar := favour_bar(draft, character)) or not character.rolled:
            raise Refused(bar or "favour_needs_roll", name=character.tag)
        return replace_character(draft, character.but(rolled=self._favoured(draft, character.rolled, player)))

    def _favoured(self, draft: Draft, rolled: Rolled, player: Player) -> Rolled:
        raise NotImplementedError


class FavourReroll(Favour):
    op: Literal["favour_reroll"] = "favour_reroll"
    characteristic: Key

    def _favoured(self, draft: Draft, rolled: Rolled, player: Player) -> Rolled:
        require_known("characteristic", self.characteristic, draft.rules.characteristic)
        return dice.reroll(draft.rules, rolled, self.characteristic, player.chance)


def swap_choices(draft: Draft, rolled: Rolled, trait: str) -> list[str]:
    kept = [other for other in rolled.traits if other != trait]
    return [key for key in dice.open_traits(draft.rules, kept) if key != trait]


class FavourTrait(Favour):
    op: Literal["favour_trait"] = "favour_trait"
    trait: Key
    chosen: Key

    def _favoured(self, draft: Draft, rolled: Rolled, player: Player) -> Rolled:
        require_known("trait", self.trait, rolled.traits)
        require_known("chosen", self.chosen, swap_choices(draft, rolled, self.trait))
        return dice.swap_trait(rolled, self.trait, self.chosen)
