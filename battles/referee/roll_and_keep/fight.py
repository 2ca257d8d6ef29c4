"""K8 to K16: a duel or a skirmish, turn by turn."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option, named
from ..umpire import Line
from . import cards, checks, numbers, offers, opening, turns
from .melee import Melee
from .sheets import Sheet, sheet_from
from .state import Action, Combatant, Conditions, State
from .tables import Tables
from .wounds import DEAD

_OWN_PREPARATIONS = ("prepare_defence", "void_initiative")
# These reach fighters whom the action does not name.
_FAR_REACHING = ("initiative", "swap_initiative", "ambush", "deceive", "struggle", "release")


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    adjustable = {"wounds": (0, numbers.MOST_WOUNDS), "void": (0, numbers.MOST_VOID)}

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheet_from(characteristics)

    @cached_property
    def melee(self) -> Melee:
        return Melee(self.fighters, self.tables, self.state)

    def begin(self) -> State:
        return State([Combatant(void=fighter.sheet.void) for fighter in self.fighters])

    def ending(self) -> Ending | None:
        if not self.melee.over():
            return None
        sides = self.melee.sides_standing()
        return self.toll().won_by(sides.pop() if len(sides) == 1 else None)

    def toll(self) -> Ending:
        return Ending(None, [who for who in self.melee.everyone if self.melee.band(who) == DEAD])

    def headline(self) -> Line:
        return cards.headline(self.melee)

    def status(self, who: int) -> list[Line]:
        return cards.status(self.melee, who)

    def options(self) -> list[Option]:
        return offers.options(self.melee)

    def allows(self, name: str, chosen: Mapping[str, Any]) -> bool:
        return offers.allows(self.melee, name, chosen)

    def candidates(self, chosen: Mapping[str, Any]) -> Iterable[Offer[Action]]:
        return offers.candidates(self.melee, chosen)

    def actor(self, action: Action) -> int | None:
        # A swap costs both, and an ambush is the referee's to allow.
        return None if action.do in ("initiative", "swap_initiative", "ambush", "deceive") else action.who

    def awaited(self) -> list[int]:
        if self.melee.at_stake():
            return list(named(self.state.struck))
        return [] if self.melee.over() else self.state.waiting[:1]

    def concerns(self, action: Action) -> set[int] | None:
        return None if action.do in _FAR_REACHING else named(action.who, action.target, action.ally)

    def stands_after(self, action: Action, earlier: Action, thrown: bool) -> bool:
        if action.do == "initiative" and earlier.do in _OWN_PREPARATIONS:
            # Void adds a die to the throw.
            return not (thrown and earlier.do == "void_initiative")
        return super().stands_after(action, earlier, thrown)

    def stop(self) -> None:
        """K15: nobody falls for want of the time to spend Void."""
        while self.melee.at_stake():
            self.perform(self.automatic())

    def check(self, action: Action) -> None:
        checks.check(self.melee, action)

    def perform(self, action: Action) -> None:
        if action.do == "initiative":
            opening.roll_initiative(self.melee, self.umpire)
        elif action.who is not None:
            turns.act(self.melee, self.umpire, action, action.who)
        turns.move_on(self.melee)

    def adjust(self, who: int, name: str, value: int) -> None:
        super().adjust(who, name, value)
        self.state.struck, self.state.blows, self.state.effort = None, [], None
        turns.move_on(self.melee)

    def automatic(self) -> Action:
        """K15."""
        now = self.state
        if self.melee.at_stake():
            return Action(do="absorb", who=now.struck)
        if not now.round:
            return Action(do="initiative")
        me = now.fighters[who := now.waiting[0]]
        if me.held_by is not None:
            return Action(do="struggle", who=who)
        if me.prone or me.disarmed:
            return Action(do="stand_up" if me.prone else "pick_up", who=who)
        # Spread over the enemies, so that a skirmish pairs off.
        foes = self.melee.foes(who)
        return Action(do="strike", who=who, target=foes[who % len(foes)])
