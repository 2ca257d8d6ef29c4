"""K8 to K16: a duel or a skirmish, turn by turn."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, get_args

from ..engine import Ending, Engine, Kinds, Offer, Option, fighters_option, numbers_option, require, terms_option
from ..umpire import Barred, Line, Term, line
from . import opening, pools, sheets, state
from .attacks import MANOEUVRES, Attack, Melee
from .sheets import ABSORBED, BANDS, DEAD, OUT, Sheet, Tables, band, void_would_save
from .state import Action, Combatant, Conditions, State

_OTHERS, _FREE, _OPENING = (get_args(kind) for kind in (state.Other, state.Free, state.Opening))
_VOID_COST = {
    "absorb": 1, "void_armour": 1, "void_calm": 1, "void_spell": 1, "swap_initiative": 1,
    "void_initiative": 2, "void_gift": 2, "void_extra_action": 2, "void_last_effort": 3,
}  # fmt: skip


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    adjustable = {"wounds": (0, 999), "void": (0, 20)}

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheets.sheet_from(characteristics)

    @cached_property
    def melee(self) -> Melee:
        return Melee(self.fighters, self.tables, self.state)

    def begin(self) -> State:
        return State([Combatant(void=fighter.sheet.void) for fighter in self.fighters])

    def _band(self, who: int) -> int:
        return band(self.tables, self.fighters[who].sheet, self.state.fighters[who].wounds)

    def _able(self, who: int) -> bool:
        return self._band(who) < OUT and not self.state.fighters[who].yielded

    def _standing(self, who: int, allied: bool) -> list[int]:
        side = self.fighters[who].side
        return [
            n for n, other in enumerate(self.fighters) if (other.side == side) == allied and n != who and self._able(n)
        ]

    @property
    def _at_stake(self) -> bool:
        """Whether everything waits for the one just struck to spend Void or not."""
        who = self.state.struck
        if who is None or not self.state.fighters[who].void:
            return False
        one, blows = self.state.fighters[who], sorted(self.state.blows, reverse=True)
        saved = sum(min(blow, ABSORBED) for blow in blows[1 : one.void])
        sheet = self.fighters[who].sheet
        return bool(blows) and any(
            void_would_save(self.tables, sheet, one.wounds - less, blows[0]) for less in (0, saved)
        )

    def ending(self) -> Ending | None:
        sides = {fighter.side for n, fighter in enumerate(self.fighters) if self._able(n)}
        if (len(sides) == 2 and self.state.round <= self.tables.wound_table.most_rounds) or self._at_stake:
            return None
        return self.toll().won_by(sides.pop() if len(sides) == 1 else None)

    def toll(self) -> Ending:
        return Ending(None, [n for n in range(len(self.fighters)) if self._band(n) == DEAD])

    def headline(self) -> Line:
        if self._at_stake:
            return line("at_stake", self.state.struck)
        return (
            line("to_act", self.state.waiting[0], round=self.state.round)
            if self.state.round
            else line("before_initiative")
        )

    def status(self, who: int) -> list[Line]:
        one, sheet = self.state.fighters[who], self.fighters[who].sheet
        out_at = OUT * self.tables.wound_table.per_earth * sheet.earth
        lines = [line("wounds_now", who, wounds=one.wounds, most=out_at, band=Term(BANDS[self._band(who)]))]
        lines += [line("void_now", who, void=one.void), line("armour_tn", who, target=self.melee.armour_tn(who))]
        lines += [line("move_now", who, metres=sheet.water + self.tables.targets.move_over_water)]
        lines += [line("initiative_now", who, initiative=one.initiative)] * bool(self.state.round)
        lines += [line(flag) for flag in ("surprised", "prone", "disarmed", "yielded") if getattr(one, flag)]
        lines += [line(f"in_{one.stance}")] * (one.stance != "attack")
        lines += [line("banked", who, raises=one.aims + one.feint)] * bool(one.aims + one.feint)
        return lines + [line("held", who, one.held_by)] * (one.held_by is not None)

    def options(self) -> list[Option]:
        if not self.state.waiting or self._at_stake or self.ending():
            return []
        who = self.state.waiting[0]
        spending = ["no_void", *["void_dice", "void_raise", "void_skill"] * bool(self.state.fighters[who].void)]
        return [
            fighters_option("target", self._standing(who, allied=False)),
            terms_option("stance", ["attack", "full_attack"]),
            numbers_option("raises", range(11)),
            terms_option("void_spent", spending),
            Option("moves", [(False, line("half_move")), (True, line("whole_move"))]),
        ]

    def candidates(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        def offer(
            do: str, who: int | None, chance: float | None = None, rare: bool = False, **more: Any
        ) -> Offer[Action]:
            other = more.get("ally", more.get("target"))
            return Offer(
                Action.model_validate({"do": do, "who": who, **more}), line(f"do_{do}", who, other), chance, rare
            )

        everyone, now = range(len(self.fighters)), self.state
        yield from (offer(do, now.struck) for do in ("absorb", "bear"))
        yield offer("initiative", None)
        if now.waiting and not self._at_stake:
            who = now.waiting[0]
            for do in MANOEUVRES:
                allies: list[int | None] = [*self._standing(who, allied=True)] if do == "guard" else [None]
                for ally in allies:
                    action = Action.model_validate({"do": do, "who": who, "ally": ally, **chosen})
                    yield Offer(
                        action,
                        line(f"do_{do}", who, ally),
                        Attack(self.melee, action).chance(),
                        do.startswith("called"),
                    )
            if (holder := now.fighters[who].held_by) is not None:
                yield offer(
                    "struggle",
                    who,
                    pools.chance_to_win(self.tables.pools, self.melee.grip(who), self.melee.grip(holder)),
                )
            yield from (
                offer(do, who, rare=do not in ("defend", "stand_up", "pick_up")) for do in _OTHERS if do != "struggle"
            )
        for who in everyone:
            if not now.round and (foes := self._standing(who, allied=False)):
                for trick in ("ambush", "deceive"):
                    stalking = opening.stalking(self.melee, trick, who, foes[0])
                    yield offer(trick, who, pools.chance_to_win(self.tables.pools, *stalking), rare=True)
            yield from (
                offer(do, who, rare=True) for do in ("prepare_defence", "void_initiative", *_FREE) if do != "void_gift"
            )
            yield from (offer("void_gift", who, rare=True, ally=ally) for ally in self._standing(who, allied=True)[:4])
            if who in now.order[:-1]:
                yield offer("swap_initiative", who, rare=True, target=now.order[now.order.index(who) + 1])

    def actor(self, action: Action) -> int | None:
        # A swap costs both, and an ambush is the referee's to allow.
        return None if action.do in ("initiative", "swap_initiative", "ambush", "deceive") else action.who

    def check(self, action: Action) -> None:
        now, do, who = self.state, action.do, action.who
        if self._at_stake and do not in ("absorb", "bear"):
            raise Barred("at_stake", now.struck)
        if do == "initiative":
            return require(not now.round)
        self.require_fighter(who)
        assert who is not None
        me = now.fighters[who]
        if me.void < _VOID_COST.get(do, 0):
            raise Barred("no_void_left", who)
        if do in ("absorb", "bear"):
            return require(who == now.struck and bool(now.blows) and (do == "absorb" or self._at_stake))
        if do == "void_last_effort":
            return require(self._band(who) == OUT and not me.yielded and now.effort is None and now.round > 0)
        if not self._able(who) and now.effort != who:
            raise Barred("cannot_act", who)
        if do in ("void_gift", "guard"):
            require(action.ally in self._standing(who, allied=True))
        if do in _OPENING:
            self._check_opening(action, me)
        elif do in _FREE:
            held = any(other.held_by == who for other in now.fighters)
            allowed = {
                "void_armour": not me.void_armour,
                "void_calm": me.calm_until < max(now.round, 1) and me.wounds > 0,
                "void_extra_action": now.waiting[:1] == [who],
                "release": held,
            }
            require(allowed.get(do, True))
        else:
            self._check_turn(action, who, me)

    def _check_opening(self, action: Action, me: Combatant) -> None:
        now = self.state
        if action.do == "swap_initiative":
            self.require_fighter(action.target)
            require(now.round > 0 and not now.joined and action.target != action.who)
            if not now.fighters[action.target or 0].void:
                raise Barred("no_void_left", action.target)
        else:
            done = {"prepare_defence": me.stance == "defence" or me.surprised, "void_initiative": me.void_on_initiative}
            require(not now.round and not done.get(action.do, now.ambushed))

    def _check_turn(self, action: Action, who: int, me: Combatant) -> None:
        do = action.do
        if self.state.waiting[:1] != [who]:
            raise Barred("out_of_turn", who)
        if me.held_by is not None and do not in ("struggle", "give_up"):
            raise Barred("held", who, me.held_by)
        if do in MANOEUVRES:
            self.require_fighter(action.target)
            if action.target not in self._standing(who, allied=False):
                raise Barred("not_an_enemy", other=action.target)
            if do == "guard" and self.state.fighters[action.ally or 0].guards:
                raise Barred("guarded_already", other=action.ally)
            return Attack(self.melee, action).check()
        allowed = {
            "struggle": me.held_by is not None,
            "stand_up": me.prone,
            "pick_up": me.disarmed,
            "run": not me.prone,
            "aim": me.aims < self.fighters[who].sheet.void,
        }
        require(allowed.get(do, True))

    def perform(self, action: Action) -> None:
        now, do, who, say = self.state, action.do, action.who, self.umpire.say
        if do == "initiative" or who is None:
            opening.roll_initiative(self.melee, self.umpire)
            return self._pass_over_the_fallen()
        me = now.fighters[who]
        me.void -= _VOID_COST.get(do, 0)
        if do == "absorb":
            now.blows.remove(blow := max(now.blows))
            me.wounds -= min(blow, ABSORBED)
            say("absorbs", who, wounds=me.wounds, band=Term(BANDS[self._band(who)]))
        elif do == "bear":
            now.struck, now.blows = None, []
            say("did_bear", who)
        elif do in ("ambush", "deceive"):
            opening.surprise(self.melee, self.umpire, do, who, self._standing(who, allied=False))
        elif do in _OPENING or do in _FREE:
            self._use_a_power(action, who, me)
        else:
            self._take_a_turn(action, who, me)
        self._pass_over_the_fallen()

    def _use_a_power(self, action: Action, who: int, me: Combatant) -> None:
        now, do = self.state, action.do
        self.umpire.say(
            f"did_{do}", who, action.target if do == "swap_initiative" else action.ally if do == "void_gift" else None
        )
        if do == "prepare_defence":
            self._defend(who, me)
        elif do == "swap_initiative" and action.target is not None:
            opening.swap(now, who, action.target)
        elif do == "void_gift" and action.ally is not None:
            now.fighters[action.ally].void += 1
        elif do in ("void_extra_action", "void_last_effort"):
            now.waiting.insert(0, who)
            now.effort = who if do == "void_last_effort" else now.effort
        elif do == "void_calm":
            me.calm_until = max(now.round, 1)
        elif do == "release":
            for other in now.fighters:
                other.held_by = None if other.held_by == who else other.held_by
        me.void_armour |= do == "void_armour"
        me.void_on_initiative |= do == "void_initiative"

    def _defend(self, who: int, me: Combatant) -> None:
        sheet = self.fighters[who].sheet
        pool = self.melee.pool(who, sheet.defence, sheet.agility).plus(self.umpire.modifier())
        made = pools.roll(self.umpire, self.tables.pools, pool, "defence", who)
        me.stance, me.defence, me.defended, me.prone = "defence", made.total, [], False
        self.umpire.say("roll_of", who, roll=made, what=Term("defence"))

    def _take_a_turn(self, action: Action, who: int, me: Combatant) -> None:
        now, do = self.state, action.do
        now.joined, now.struck, now.blows = True, None, []
        me.stance, me.void_armour = action.stance if do in MANOEUVRES else "attack", False
        for other in now.fighters:
            other.guards = [guard for guard in other.guards if guard.by != who]
        if do in MANOEUVRES:
            if action.stance == "full_attack":
                self.umpire.say("did_full_attack", who)
            if action.void_spent != "no_void":
                self.umpire.say("spends_void", who, what=Term(action.void_spent))
            Attack(self.melee, action).make(self.umpire)
        elif do == "defend":
            self._defend(who, me)
        elif do == "struggle" and (holder := me.held_by) is not None:
            grips = self.melee.grip(who), self.melee.grip(holder)
            if won := pools.contest(self.umpire, self.tables.pools, grips, "grapple", who, holder):
                me.held_by, now.fighters[holder].held_by = None, who
            self.umpire.say("holds", *((who, holder) if won else (holder, who)))
        else:
            self.umpire.say(f"did_{do}", who)
            me.aims = me.aims + 1 if do == "aim" else 0
            me.prone &= do != "stand_up"
            me.disarmed &= do != "pick_up"
            me.yielded = do == "give_up"
        now.waiting.pop(0)
        now.effort = None

    def _pass_over_the_fallen(self) -> None:
        now = self.state
        if self._at_stake:
            return
        for one in now.fighters:
            if one.held_by is not None and not self._able(one.held_by):
                one.held_by = None
            # A guard ends on its maker's next turn, which the fallen never get.
            if one.guards:
                one.guards = [guard for guard in one.guards if self._able(guard.by)]
        while now.round:
            while now.waiting and not (self._able(now.waiting[0]) or now.effort == now.waiting[0]):
                now.waiting.pop(0)
            if now.waiting or self.ending():
                return
            now.round, now.waiting = now.round + 1, list(now.order)

    def adjust(self, who: int, name: str, value: int) -> None:
        super().adjust(who, name, value)
        self.state.struck, self.state.blows, self.state.effort = None, [], None
        self._pass_over_the_fallen()

    def automatic(self) -> Action:
        """K15."""
        now = self.state
        if self._at_stake:
            return Action(do="absorb", who=now.struck)
        if not now.round:
            return Action(do="initiative")
        me = now.fighters[who := now.waiting[0]]
        if me.held_by is not None:
            return Action(do="struggle", who=who)
        if me.prone or me.disarmed:
            return Action(do="stand_up" if me.prone else "pick_up", who=who)
        # Spread over the enemies, so that a skirmish pairs off.
        foes = self._standing(who, allied=False)
        return Action(do="strike", who=who, target=foes[who % len(foes)])
