"""A duel or a skirmish, phase by phase."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Fighter, Kinds, Offer, Option, named, require
from ..umpire import Barred, Line, line
from . import cards, combatants, numbers, offers, phases, sheets, tactics
from .deeds import Deed
from .grappling import Grappling
from .melee import Melee
from .move import Move
from .moving import Moving
from .powers import Power
from .scene import Scene
from .sheets import Sheet
from .shooting import Shooting
from .state import BLOWS, FREE, GRAPPLES, GUARDS, MOVEMENTS, SHOTS, Action, Conditions, State
from .tables import Tables

_MOVES: dict[str, type[Move]] = {
    **dict.fromkeys(BLOWS, Melee),
    **dict.fromkeys(SHOTS, Shooting),
    **dict.fromkeys(GRAPPLES, Grappling),
    **dict.fromkeys(MOVEMENTS, Moving),
    **dict.fromkeys(FREE, Power),
}
_WHILE_LOCKED = ("escape", "break_pin", "give_up", "other_action", "focus")


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    tends_wounded = True
    adjustable = {
        "distance": (0, numbers.FARTHEST),
        "hits": (numbers.LOWEST_SETTING, numbers.HIGHEST_SETTING),
        "stun": (numbers.LOWEST_SETTING, numbers.HIGHEST_SETTING),
        "endurance": (0, numbers.HIGHEST_SETTING),
        "ki": (0, numbers.MOST_LEVEL),
        "cover": (0, max(numbers.COVER_PENALTIES.values())),
        "ammunition": (0, numbers.MOST_AMMUNITION),
    }

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheets.sheet_from(characteristics)

    @classmethod
    def is_dead(cls, sheet: Sheet, tables: Tables) -> bool:
        return sheet.dead or tables.hits_left(sheet) <= sheet.dead_at

    @classmethod
    def is_fit(cls, sheet: Sheet, tables: Tables) -> bool:
        alone = State([combatants.enter(sheet, 0, tables, Conditions())])
        return not cls.is_dead(sheet, tables) and Scene([Fighter(0, sheet)], tables, Conditions(), alone).able(0)

    @classmethod
    def in_brief(cls, sheet: Sheet, tables: Tables) -> list[Line]:
        return cards.in_brief(sheet, tables)

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.fighters, self.tables, self.conditions, self.state)

    def begin(self) -> State:
        if dead := [who for who, fighter in enumerate(self.fighters) if self.is_dead(fighter.sheet, self.tables)]:
            raise Barred("cannot_act", dead[0])
        return State([combatants.enter(one.sheet, one.side, self.tables, self.conditions) for one in self.fighters])

    def ending(self) -> Ending | None:
        scene, now = self.scene, self.state
        sides = {scene.sides[who] for who in scene.everyone if scene.able(who)}
        time_left = now.waiting or now.phase < self.tables.sundries.most_rounds * numbers.PHASES_A_ROUND
        if len(sides) > 1 and time_left and not now.stopped:
            return None
        return self.toll().won_by(sides.pop() if len(sides) == 1 else None)

    def toll(self) -> Ending:
        return Ending(None, [n for n, me in enumerate(self.state.fighters) if me.dead])

    def aftermath(self) -> bool:
        return any(
            self.scene.bleeding(n) or (me.fresh_injury and me.ki > 0) for n, me in enumerate(self.state.fighters)
        )

    def unfinished(self) -> bool:
        return not self.ending() or any(map(self.scene.bleeding, self.scene.everyone))

    def headline(self) -> Line:
        now = self.state
        if self.ending():
            return line("tend_the_fallen" if self.aftermath() else "over")
        if now.waiting:
            return Line("to_act", now.waiting[0], values=phases.clock(now.phase))
        return Line("before_phase", values=phases.clock(now.phase + 1))

    def status(self, who: int) -> list[Line]:
        return cards.status(self.scene, who)

    def sheet_after(self, who: int) -> Sheet:
        return combatants.sheet_after(self.scene, who)

    def options(self) -> list[Option]:
        return offers.options(self.scene, self.state.waiting[0]) if self.state.waiting and not self.ending() else []

    def candidates(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        return offers.candidates(self.scene, chosen, over=self.ending() is not None)

    def offers(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        """Only a legal action has a chance to work out."""
        for offer in super().offers(chosen):
            yield offer if offer.action.who is None else offer._replace(chance=self._move(offer.action).chance())

    def _move(self, action: Action) -> Move:
        return _MOVES.get(action.do, Deed)(self.scene, action)

    def actor(self, action: Action) -> int | None:
        return None if action.do in ("next_phase", "bleed", "bad_karma") else action.who

    def awaited(self) -> list[int]:
        return [] if self.ending() else self.state.waiting[:1]

    def concerns(self, action: Action) -> set[int] | None:
        # A blow or a move can change everyone's distances, and a shot may be a bomb.
        if action.do in (*GUARDS, *FREE) and action.do not in ("release", "interrupt"):
            return named(action.who, action.target)
        return None

    def stop(self) -> None:
        self.state.stopped, self.state.waiting = True, []

    def check(self, action: Action) -> None:
        scene, do, who, over = self.scene, action.do, action.who, self.ending() is not None
        if do == "next_phase":
            return require(not over and not self.state.waiting)
        if do == "bleed":
            return require(over and any(map(scene.bleeding, scene.everyone)))
        self.require_fighter(who, *([] if action.target is None else [action.target]))
        assert who is not None
        if over and do != "stabilise" and (do, action.ki_use) != ("spend_ki", "ki_limb"):
            raise Barred("over")
        if action.location and not (self.tables.hit_locations and self.tables.spot_named(action.location)):
            raise Barred("no_called_shots")
        if do not in FREE:
            if not scene.able(who):
                raise Barred("cannot_act", who)
            if not over:
                self._check_turn(action, who)
        self._check_target(action, who, over)
        self._move(action).check()

    def _check_target(self, action: Action, who: int, over: bool) -> None:
        scene, target = self.scene, action.target
        if action.do == "stabilise":
            if target is None or not scene.bleeding(target):
                raise Barred("not_now")
            if not over and scene.gap(who, target) > numbers.ARMS_LENGTH + scene.pace(who):
                raise Barred("out_of_reach", who, target)
        elif action.do in BLOWS + SHOTS + MOVEMENTS:
            self.require_fighter(target)
            if target not in scene.foes(who):
                raise Barred("not_an_enemy", other=target)

    def _check_turn(self, action: Action, who: int) -> None:
        do, me, waiting = action.do, self.state.fighters[who], self.state.waiting
        if waiting[:1] != [who]:
            if do not in GUARDS or not waiting:
                raise Barred("out_of_turn", who)
            # F11: an Abort spends this phase's action, or else the next one's.
            unspent = who in waiting or me.waits
            ready = not (me.guard or me.surprised or self.scene.stunned(who))
            require(ready and (unspent or (do != "roll_with_blow" and not me.aborted)))
        if me.thrown and do in BLOWS + SHOTS:
            raise Barred("must_stand", who)
        if me.held_by is not None and do not in _WHILE_LOCKED:
            raise Barred("held", who, me.held_by)
        if me.pinned_with is not None and do not in (*_WHILE_LOCKED, "retreat"):
            raise Barred("pinned", who, me.pinned_with)

    def perform(self, action: Action) -> None:
        scene, do, who = self.scene, action.do, action.who
        if do == "next_phase":
            phases.begin_phase(scene, self.umpire)
        elif do == "bleed" or who is None:
            phases.bleed(scene, self.umpire)
        elif do in FREE:
            self._move(action).make(self.umpire)
        elif do == "stabilise" and self.ending():
            # Each try takes a round, so that trying again is not free.
            self._move(action).make(self.umpire)
            phases.bleed(scene, self.umpire)
        else:
            self._take_a_turn(action, who)
        self._pass_over_the_fallen()

    def _take_a_turn(self, action: Action, who: int) -> None:
        me, waiting, move = self.state.fighters[who], self.state.waiting, self._move(action)
        if who in waiting:
            waiting.remove(who)
        elif me.waits:
            me.waits = False
        else:
            me.aborted = True
        if action.do != "wait":
            me.dexterity_shift, me.last_action = 0, action.do
        move.make(self.umpire)
        if action.do not in ("aim", "wait"):
            me.aims = 0

    def _pass_over_the_fallen(self) -> None:
        self.state.waiting = [who for who in self.state.waiting if self.scene.able(who)]

    def adjust(self, who: int, name: str, value: int) -> None:
        scene, me = self.scene, self.state.fighters[who]
        if name == "distance" and (foes := scene.foes(who)):
            # The referee's correction is no step out of cover.
            cover = me.cover
            scene.draw_back(who, foes[0], value - scene.gap(who, foes[0]))
            me.cover = cover
        super().adjust(who, name, value)
        if name == "hits":
            me.dead = value <= scene.sheets[who].dead_at
        if not scene.able(who):
            scene.let_go(who)
        scene.measure()
        self._pass_over_the_fallen()

    def automatic(self) -> Action:
        if self.ending():
            tending = [offer.action for offer in self.offers({}) if offer.action.do == "stabilise"]
            return tending[0] if tending else Action(do="bleed")
        return tactics.choose(self.scene, self.state.waiting[0]) if self.state.waiting else Action(do="next_phase")
