"""A mass battle, turn by turn: positions, the generals' contest, each character's fate, the reckoning."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option, named
from ..roll_and_keep.numbers import MOST_VOID, MOST_WOUNDS
from ..roll_and_keep.wounds import DEAD
from ..umpire import Line, line
from . import cards, checks, numbers, offers, turns
from .conditions import Conditions
from .duel import OfficerDuel
from .fates import Fate
from .field import Field, open_positions
from .numbers import OFFICER
from .sheets import Sheet, sheet_from
from .state import PUNISHMENTS, WHOLE_TURN, Action, Army, Character, State
from .tables import Tables

_PLAYERS_OWN = ("stay", "done", "void_command", "fate", "accept", "refuse", "attempt", "open_duel", "absorb", "bear")
_POSITIONING = ("take_position", "stay", "done", "follow")
_FAR_REACHING = ("contest", "concede", "appoint", "open_duel", "duel_move", *WHOLE_TURN, *PUNISHMENTS)


class Battle(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    adjustable = {
        "wounds": (0, MOST_WOUNDS),
        "void": (0, MOST_VOID),
        "glory": (0, numbers.MOST_GLORY),
        "status": (0, numbers.MOST_STATUS),
        "pending_status": (0, numbers.MOST_STATUS),
    }

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheet_from(characteristics)

    @cached_property
    def field(self) -> Field:
        return Field(self.fighters, self.tables, self.conditions, self.state)

    @property
    def _duel(self) -> OfficerDuel | None:
        return OfficerDuel(self.field, self.umpire, self.state.duel) if self.state.duel else None

    def begin(self) -> State:
        sides = [fighter.side for fighter in self.fighters]
        generals = [sides.index(0), sides.index(1)]
        positions = open_positions(self.tables, self.conditions)
        characters = []
        for who, fighter in enumerate(self.fighters):
            wanted = (self.conditions.second if fighter.side else self.conditions.first).opening_position
            position = wanted if wanted in positions and who not in generals else positions[0]
            characters.append(Character(fighter.sheet.void, position))
        return State(characters, [Army(self.tables.cohesion_table.starting_cohesion, who) for who in generals])

    def ending(self) -> Ending | None:
        if self.state.phase != "over":
            return None
        return self.toll().won_by(next((side for side in (0, 1) if not self.field.beaten(side)), None))

    def toll(self) -> Ending:
        field = self.field
        return Ending(
            None,
            [who for who in field.everyone if field.band(who) == DEAD],
            [field.percent_lost(side) for side in (0, 1)],
        )

    def aftermath(self) -> bool:
        return True

    def headline(self) -> Line:
        return duel.headline() if (duel := self._duel) else cards.headline(self.field)

    def status(self, who: int) -> list[Line]:
        health = (duel.status(who) if (duel := self._duel) else []) or cards.health(self.field, who)
        return [*cards.place(self.field, who), *health, *cards.renown(self.field, who)]

    def side_status(self, side: int) -> list[Line]:
        lines, duel = cards.army(self.field, side), self._duel
        # The officer has no card of his own.
        if duel and duel.places[1] == OFFICER and self.fighters[duel.who].side != side:
            lines += [line("name", OFFICER), *duel.status(OFFICER)[: numbers.OFFICER_LINES_SHOWN]]
        return lines

    def options(self) -> list[Option]:
        return duel.options() if (duel := self._duel) else offers.options(self.field)

    def allows(self, name: str, chosen: Mapping[str, Any]) -> bool:
        return duel.fight.allows(name, chosen) if (duel := self._duel) else True

    def candidates(self, chosen: Mapping[str, Any]) -> Iterable[Offer[Action]]:
        if duel := self._duel:
            return [*duel.offers(chosen), offers.duel_to_the_end(duel.who)]
        return offers.candidates(self.field, chosen)

    def actor(self, action: Action) -> int | None:
        do, who = action.do, action.who
        if do == "concede" and action.side is not None:
            return general if (general := self.field.general(action.side)) >= 0 else None
        if who is None or who not in self.field.everyone:
            return None
        if do == "take_position":
            return who if self.field.leader(who) is None else None
        if do == "duel_move":
            return who if (duel := self._duel) and duel.is_players(action) else None
        if do == "confirm_status":
            return action.other
        # Two players' characters in a duel each choose their own blows, unless the referee plays it out.
        if do == "attempt" and self.state.fighters[who].foe is not None:
            return None
        return who if do in _PLAYERS_OWN else None

    def awaited(self) -> list[int]:
        if duel := self._duel:
            return duel.awaited()
        if self.state.phase != "fates":
            return self.field.undecided()
        # M11: whether a score stands is the referee's to say.
        return [who for who in self.field.waiting() if self.field.stage(who) != "scored"]

    def concerns(self, action: Action) -> set[int] | None:
        if action.do in _FAR_REACHING or action.who is None or action.who not in self.field.everyone:
            return None
        if action.do == "done":
            # It moves nobody.
            return set()
        concerned = named(action.who, action.other)
        if action.do == "attempt":
            concerned |= named(self.state.fighters[action.who].foe)
        return concerned

    def stands_after(self, action: Action, earlier: Action, thrown: bool) -> bool:
        if action.do == "contest":
            return earlier.do in _POSITIONING or (earlier.do == "void_command" and not thrown)
        if action.do == "all_fates":
            # Faces thrown for somebody who has rolled since would go to the next character.
            return self.concerns(earlier) is not None and not (thrown and earlier.do in ("fate", "fate_paused"))
        return super().stands_after(action, earlier, thrown)

    def stop(self) -> None:
        """K15: nobody falls for want of the time to spend Void."""
        if duel := self._duel:
            duel.stop()
        for who in filter(self.field.at_stake, self.field.everyone):
            Fate(self.field, self.umpire, who).absorb()

    def check(self, action: Action) -> None:
        if action.do == "duel_move" and (duel := self._duel):
            return duel.check(action)
        checks.check(self.field, action)

    def perform(self, action: Action) -> None:
        if action.do == "duel_move" and (duel := self._duel):
            return duel.perform(action)
        turns.act(self.field, self.umpire, action)

    def adjust(self, who: int, name: str, value: int) -> None:
        super().adjust(who, name, value)
        if name == "wounds":
            self.state.fighters[who].blow = 0
        if duel := self._duel:
            duel.adjust(who, name, value)

    def automatic(self) -> Action:
        if self.state.phase == "positions":
            return Action(do="contest")
        return Action(do="finish_turn" if self.field.waiting() else "reckon")
