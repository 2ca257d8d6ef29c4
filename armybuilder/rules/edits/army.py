"""Edits of the army as a whole."""

from typing import Any, Literal

from .. import dice
from ..draft import Draft
from ..history import past_of
from ..looks import Colour, Crest
from ..profiles import may_be_steadfast
from ..values import Budget, Key, Name, Value
from .base import Edit, Player, changed, require_known, typed_number
from .characters import replace_character

ArmyField = Literal["name", "general", "clan", "colour", "crest"]


class _Heading(Value):
    name: Name
    general: Name
    clan: Key
    colour: Colour | None
    crest: Crest | None


class ChangeArmy(Edit):
    """A new clan takes back the old one's marks and favour. Its free character stays, as a problem to settle."""

    op: Literal["change_army"] = "change_army"
    set: dict[ArmyField, Any]
    was: dict[ArmyField, Any] = {}

    def apply(self, draft: Draft, player: Player) -> Draft:
        now = _Heading(**{field: getattr(draft, field) for field in _Heading.model_fields})
        heading = changed(now, self.set, self.was)
        require_known("clan", heading.clan, draft.rules.clan)
        after = draft.but(**dict(heading))
        if after.clan == draft.clan:
            return after
        after = after.but(units=tuple(u if may_be_steadfast(after, u) else u.but(steadfast=False) for u in after.units))
        for character in past_of(after).newcomers:
            if character.rolled and not after.clan_rules.favours:
                after = replace_character(after, character.but(rolled=dice.without_favour(character.rolled)))
        return after


class ChangeRulings(Edit):
    op: Literal["change_rulings"] = "change_rulings"
    set: dict[Key, Any]

    def apply(self, draft: Draft, player: Player) -> Draft:
        return draft.but(rulings=changed(draft.rulings, self.set, {}))


class AdjustLimits(Edit):
    op: Literal["adjust_limits"] = "adjust_limits"
    set: dict[Budget, Any]
    was: dict[Budget, Any] = {}

    def apply(self, draft: Draft, player: Player) -> Draft:
        wanted = {budget: typed_number(value, 0) for budget, value in self.set.items()}
        was = {budget: typed_number(value, 0) for budget, value in self.was.items()}
        return draft.but(adjustments=changed(draft.adjustments, wanted, was))
