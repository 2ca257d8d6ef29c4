"""A duel or a skirmish, phase by phase."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option, fighters_option, numbers_option, require
from ..umpire import Barred, Line, Term, line
from . import arms, cards, numbers, phases, sheets, tactics
from .deeds import Deed
from .melee import Melee
from .numbers import PHASES_A_ROUND
from .powers import Power
from .scene import Scene
from .sheets import Sheet
from .shooting import Shooting
from .state import (
    BLOWS,
    DEEDS,
    FREE,
    GRAPPLES,
    GUARDS,
    KI_USES,
    MOVEMENTS,
    SHOTS,
    Action,
    Combatant,
    Conditions,
    State,
)
from .tables import Tables

_EVERYDAY = {
    "strike", "draw_and_attack", "charge", "mighty_blow", "shoot", "load_and_shoot", "escape", "break_pin", "squeeze",
    "throttle", "hurl", "run", "sprint", "block", "dodge", "stand_up", "draw", "pick_up", "reload", "aim", "recover",
}  # fmt: skip
_BARE_HANDED = {"punch", "kick", "grab", "basic_strike", "defensive_strike", "offensive_strike", "martial_throw"}
_WHILE_LOCKED = ("escape", "break_pin", "give_up", "other_action", "focus")


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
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
    def in_brief(cls, sheet: Sheet, tables: Tables) -> list[Line]:
        most = tables.vitals(sheet)
        hits, stun = most.hits - sheet.hits_lost, most.stun + sheet.extra_stun - sheet.stun_lost
        return [
            line("hits_now", hits=hits, most_hits=most.hits, stun=stun, most_stun=most.stun),
            line("derived_now", **most._asdict()),
            line("ki_now", count=sheet.ki),
        ]

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.fighters, self.tables, self.conditions, self.state)

    def begin(self) -> State:
        if dead := [who for who, fighter in enumerate(self.fighters) if fighter.sheet.dead]:
            raise Barred("cannot_act", dead[0])
        return State([self._enter(fighter.sheet, fighter.side) for fighter in self.fighters])

    def _enter(self, sheet: Sheet, side: int) -> Combatant:
        most, footing = self.tables.vitals(sheet), self.conditions.footing(side)
        hands_full = sheet.missile in arms.BOWS + arms.GUNS
        return Combatant(
            hits=most.hits - sheet.hits_lost,
            stun=most.stun + sheet.extra_stun - sheet.stun_lost,
            endurance=most.endurance,
            ki=sheet.ki,
            position=self.conditions.distance * side,
            distance=self.conditions.distance,
            cover=numbers.COVER_PENALTIES[footing.cover_taken],
            weapon="lost" if not sheet.weapon else "sheathed" if footing.sheathed or hands_full else "ready",
            blade_coated=sheet.blade_poison is not None,
            ammunition=sheet.ammunition if sheet.missile else 0,
            mounted=footing.mounted,
            surprised=footing.surprised,
            dead=sheet.dead or most.hits - sheet.hits_lost <= sheet.dead_at,
            stabilised=sheet.stabilised,
            good_karma=sheet.good_karma,
            bad_karma=sheet.bad_karma,
        )

    def ending(self) -> Ending | None:
        scene, now = self.scene, self.state
        sides = {scene.sides[who] for who in scene.everyone if scene.able(who)}
        if len(sides) == 2 and (now.waiting or now.phase < self.tables.sundries.most_rounds * PHASES_A_ROUND):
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
        return cards.sheet_after(self.scene, who)

    def options(self) -> list[Option]:
        if not self.state.waiting or self.ending():
            return []
        scene, who = self.scene, self.state.waiting[0]
        options = [fighters_option("target", scene.foes(who))]
        if self.tables.hit_locations:
            spots = dict.fromkeys(spot.location for spot in self.tables.locations)
            options.append(Option("location", [(None, line("anywhere")), *((spot, line(spot)) for spot in spots)]))
        if self.state.fighters[who].endurance <= scene.vitals[who].endurance * numbers.TIRING_SHARE:
            less = numbers_option("effort", range(min(scene.score(who, "strength") - 1, numbers.MOST_LEVEL), 0, -1))
            options.append(Option("effort", [(None, line("full_strength")), *less.choices]))
        return [option for option in options if len(option.choices) > 1]

    def candidates(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        scene, waiting = self.scene, self.state.waiting
        yield Offer(Action(do="next_phase"), line("do_next_phase"))
        involved = [n for n, me in enumerate(self.state.fighters) if me.fresh_injury]
        if self.ending():
            healers = [n for n in scene.everyone if scene.able(n)]
            for patient in filter(scene.bleeding, scene.everyone):
                best = sorted(healers, key=lambda n: -scene.sheets[n].physician - scene.score(n, "technique"))
                yield from (
                    self._offer("stabilise", who, named=True, target=patient) for who in best[: numbers.HEALERS_OFFERED]
                )
            yield Offer(Action(do="bleed"), line("do_bleed"))
        elif waiting:
            who, target = waiting[0], chosen.get("target", scene.foes(waiting[0])[0])
            yield from self._turn_offers(who, {**chosen, "target": target})
            if target in scene.foes(who):
                for foe in scene.foes(who):
                    yield from (self._offer(do, foe, rare=foe != target, named=True) for do in GUARDS)
                yield self._offer("good_karma", who, rare=True, named=True, target=target)
                yield self._offer("good_karma", target, rare=True, named=True, target=who)
                involved += [who, target]
        for who in dict.fromkeys(involved):
            yield from self._power_offers(who)
        yield from (self._offer("interrupt", who, named=True) for who in scene.everyone if scene.men[who].waits)

    def _turn_offers(self, who: int, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        scene = self.scene
        usual = _EVERYDAY if scene.men[who].weapon in ("ready", "sheathed") else _EVERYDAY | _BARE_HANDED
        for do in (*BLOWS, *SHOTS):
            yield self._offer(do, who, rare=do not in usual, **chosen)
        for do in (*GRAPPLES, *MOVEMENTS, *GUARDS, *DEEDS):
            yield self._offer(do, who, rare=do not in usual, target=chosen["target"] if do in MOVEMENTS else None)
        for patient in filter(scene.bleeding, scene.everyone):
            yield self._offer("stabilise", who, rare=True, named=True, target=patient)

    def _power_offers(self, who: int) -> Iterator[Offer[Action]]:
        if self.state.fighters[who].ki:
            for use in KI_USES:
                label = line("offer_ki", who, what=Term(use))
                yield Offer(Action(do="spend_ki", who=who, ki_use=use), label, rare=use != "ki_limb")
        yield self._offer("good_karma", who, rare=True, named=True, target=who)
        yield from (self._offer(do, who, rare=True, named=True) for do in ("bad_karma", "push", "release"))

    def _offer(self, do: str, who: int, rare: bool = False, named: bool = False, **more: Any) -> Offer[Action]:
        """`named` is for what is not plainly the deed of the one whose turn it is."""
        action = Action.model_validate({"do": do, "who": who, **more})
        if do in ("stabilise", "good_karma"):
            label = line(f"offer_{do}", who, action.target)
        elif named:
            label = line("offer_abort" if do in GUARDS else "does", who, what=Term(f"do_{do}"))
        else:
            label = line(f"do_{do}")
        try:
            self.check(action)
        except Barred:
            return Offer(action, label)
        move = self._move(action)
        if isinstance(move, Shooting):
            return Offer(action, label, move.chance(), rare)
        test = move.test()
        return Offer(action, label, test.chance() if test else None, rare or (named and do == "roll_with_blow"))

    def _move(self, action: Action) -> Melee | Shooting | Power | Deed:
        if action.do in BLOWS:
            return Melee(self.scene, action)
        if action.do in SHOTS:
            return Shooting(self.scene, action)
        return Power(self.scene, action) if action.do in FREE else Deed(self.scene, action)

    def actor(self, action: Action) -> int | None:
        return None if action.do in ("next_phase", "bleed", "bad_karma") else action.who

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
        if do == "stabilise":
            require(action.target is not None and scene.bleeding(action.target))
            if not over and scene.gap(who, action.target or 0) > numbers.ARMS_LENGTH + scene.pace(who):
                raise Barred("out_of_reach", who, action.target)
        elif do in BLOWS + SHOTS + MOVEMENTS:
            self.require_fighter(action.target)
            if action.target not in scene.foes(who):
                raise Barred("not_an_enemy", other=action.target)
        self._move(action).check()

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
        else:
            me.aborted, me.waits = not me.waits, False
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
