"""A mass battle, turn by turn: positions, the generals' contest, each character's fate, the reckoning."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option
from ..roll_and_keep.numbers import VOID_ON_A_ROLL
from ..roll_and_keep.sheets import Sheet, sheet_from
from ..roll_and_keep.wounds import DEAD
from ..umpire import Line, Term
from . import armies, cards, checks, offers
from .conditions import Conditions
from .duel import OfficerDuel
from .fates import Fate
from .field import Field, open_positions
from .state import OFFICER, Action, Army, Character, State
from .tables import Tables

_PLAYERS_OWN = ("void_command", "fate", "accept", "refuse", "attempt", "open_duel", "absorb", "bear")


class Battle(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    adjustable = {"wounds": (0, 999), "void": (0, 20), "glory": (0, 999), "status": (0, 99), "pending_status": (0, 99)}

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheet_from(characteristics)

    @cached_property
    def field(self) -> Field:
        return Field(self.fighters, self.tables, self.conditions, self.state)

    @property
    def _duel(self) -> OfficerDuel | None:
        return OfficerDuel(self.field, self.umpire, self.state.duel.who) if self.state.duel else None

    def begin(self) -> State:
        sides = [fighter.side for fighter in self.fighters]
        generals, positions = [sides.index(0), sides.index(1)], open_positions(self.tables, self.conditions)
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
            lines += [Line("name", OFFICER), *duel.status(OFFICER)[:3]]
        return lines

    def options(self) -> list[Option]:
        return duel.options() if (duel := self._duel) else offers.options(self.field)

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

    def check(self, action: Action) -> None:
        if action.do == "duel_move" and (duel := self._duel):
            return duel.check(action)
        checks.check(self.field, action)

    def perform(self, action: Action) -> None:
        do, who, side = action.do, action.who, action.side
        if do == "contest":
            armies.contest(self.field, self.umpire, (action.plan_first, action.plan_second))
        elif do in checks.WHOLE_TURN:
            self._for_everyone(do)
        elif do == "duel_move" and (duel := self._duel):
            duel.perform(action)
        elif do == "concede" and side is not None:
            self.state.armies[side].conceded = True
            self.umpire.say("did_concede", side=side)
            armies.end_if_beaten(self.field, self.umpire)
        elif do in checks.PUNISHMENTS and side is not None:
            armies.punish(self.field, self.umpire, action, side)
        elif who is not None:
            act = self._order if do in checks.BETWEEN_TURNS else self._reward if do in checks.REWARDS else self._fate
            act(action, who)

    def _order(self, action: Action, who: int) -> None:
        fighters, say = self.state.fighters, self.umpire.say
        me, army = fighters[who], self.state.armies[self.fighters[who].side]
        if action.do == "take_position" and action.position:
            me.leader = None
            for n in self.field.everyone:
                if n == who or (fighters[n].leader == who and self.field.able(n)):
                    fighters[n].position = action.position
                    say("did_take_position", n, position=Term(action.position))
        elif action.do == "follow" and action.other is not None:
            me.leader, me.position = action.other, fighters[action.other].position
            say("did_follow", who, action.other, position=Term(me.position))
        elif action.do == "void_command":
            me.void, army.void_on_contest = me.void - VOID_ON_A_ROLL["void_dice"].cost, True
            say("did_void_command", who)
        else:
            army.general, army.void_on_contest, me.leader = who, False, None
            say("did_appoint", who)

    def _fate(self, action: Action, who: int) -> None:
        fate, me, say = Fate(self.field, self.umpire, who), self.state.fighters[who], self.umpire.say
        match action.do:
            case "fate":
                fate.check(action.void_spent)
                fate.befall()
            case "fate_paused":
                fate.check(action.void_spent)
            case "reroll":
                say("did_reroll", who)
                fate.score()
                fate.befall()
            case "let_stand":
                fate.befall()
            case "assist" if action.other is not None:
                fate.be_assisted(action.other)
            case "accept":
                fate.accept()
            case "refuse":
                fate.refuse()
            case "absorb":
                fate.absorb()
            case "bear":
                fate.bear()
            case "attempt":
                self._attempt(fate, action.void_spent)
            case "open_duel":
                OfficerDuel(self.field, self.umpire, who)
            case "set_cost":
                me.cost = action.amount
                say("did_set_cost", who, amount=action.amount)
            case "pick_officer" if action.other is not None:
                me.foe = action.other
                say("did_pick_officer_by", who, action.other)
            case "pick_officer":
                me.foe, me.foe_rating = None, action.amount
                say("did_pick_officer", who, amount=action.amount)

    def _attempt(self, fate: Fate, void_spent: str = "no_void") -> None:
        if self.field.deed(fate.who).is_duel:
            OfficerDuel(self.field, self.umpire, fate.who).play_out()
        else:
            fate.attempt(void_spent)

    def _for_everyone(self, do: str) -> None:
        if duel := self._duel:
            duel.play_out()
        for who in self.field.everyone:
            fate = Fate(self.field, self.umpire, who)
            if self.field.stage(who) == "due":
                fate.check()
                fate.befall()
            if do == "finish_turn":
                self._settle(fate)
        if do != "all_fates":
            armies.reckon(self.field, self.umpire)

    def _settle(self, fate: Fate) -> None:
        """Automatic play accepts every opportunity, and spends Void as K15 does."""
        while (stage := self.field.stage(fate.who)) != "done":
            if stage == "at_stake":
                fate.absorb()
            elif stage == "scored":
                fate.befall()
            elif stage == "offered":
                fate.accept()
            elif stage == "accepted":
                self._attempt(fate)
            else:
                fate.check()

    def _reward(self, action: Action, who: int) -> None:
        """M19."""
        me = self.state.fighters[who]
        if action.do == "award_glory":
            me.glory += action.amount
        elif action.do == "award_status":
            me.pending_status += action.amount
        else:
            me.status, me.pending_status = me.status + me.pending_status, 0
            code = "did_confirm_status" if action.other is None else "did_confirm_status_by"
            return self.umpire.say(code, who, action.other, status=me.status)
        self.umpire.say(f"did_{action.do}", who, amount=action.amount)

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
