"""P3, P18 and P21: a duel or a skirmish, pass by pass."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ..engine import Ending, Engine, Kinds, Offer, Option, fighters_option, require, terms_option
from ..umpire import Barred, Line, Term, line
from . import rolls, sheets
from .aftermath import Aftermath
from .combat import Combat
from .sheets import MOST_BOXES, Sheet, Tables
from .state import (
    BLOWS,
    DECLARATIONS,
    DEFENCES,
    SHOTS,
    SITUATIONS,
    TREATMENTS,
    Action,
    Combatant,
    Conditions,
    State,
    Target,
)
from .wounds import BAD, DEAD, LIGHT, Body, wounds_on

_SIDES = ("first_side", "second_side")
_PLAIN_PASS, _TEND_EVERYONE = Action(do="plain_pass"), Action(do="tend_everyone")


class Fight(Engine[Sheet, Tables, Conditions, State, Action]):
    kinds = Kinds(Sheet, Tables, Conditions, State, Action)
    adjustable = {"crosses": (0, MOST_BOXES), "strokes": (0, MOST_BOXES)}

    @classmethod
    def sheet_from(cls, characteristics: Mapping[str, int]) -> Sheet:
        return sheets.sheet_from(characteristics)

    @classmethod
    def in_brief(cls, sheet: Sheet, tables: Tables) -> list[Line]:
        body = Body(tables, sheet)
        return [line("health_now", boxes=body.boxes, most=body.begins[DEAD], **body.summary())]

    @cached_property
    def combat(self) -> Combat:
        return Combat(self.fighters, self.tables, self.state)

    @cached_property
    def afterwards(self) -> Aftermath:
        return Aftermath(self.combat, self.conditions.attended)

    def begin(self) -> State:
        state = State([Combatant(**wounds_on(fighter.sheet)) for fighter in self.fighters])
        for fighter, one in zip(self.fighters, state.fighters, strict=True):
            one.situations += ["surprised"] * (self.conditions.taken_by_surprise == _SIDES[fighter.side])
            one.situations += ["in_cover"] * (self.conditions.behind_cover in (_SIDES[fighter.side], "both_sides"))
        combat = Combat(self.fighters, self.tables, state)
        for side in (0, 1):
            if not combat.standing(side):
                raise Barred("cannot_act", combat.sides.index(side))
        if not any(map(combat.opposed, groups := combat.precedence())):
            state.precedence = [who for group in groups for who in group]
            combat.open_pass()
        return state

    def ending(self) -> Ending | None:
        return self.toll().won_by(self.state.winner) if self.state.over else None

    def unfinished(self) -> bool:
        # Most who die do so of their wounds, afterwards.
        return not self.state.over or self.aftermath()

    def toll(self) -> Ending:
        return Ending(None, [who for who, body in enumerate(self.combat.bodies) if body.state == DEAD])

    def aftermath(self) -> bool:
        return self.state.over and self.afterwards.goes_on()

    def sheet_after(self, who: int) -> Sheet:
        return self.combat.bodies[who].written_down()

    def _awaited(self) -> tuple[str, int | None]:
        """The stage that the pass has reached, and whom it waits for."""
        now = self.state
        if not now.precedence:
            return "draw_lots", None
        if now.in_pain:
            return "resist_pain", now.in_pain[0]
        return ("declare", now.undeclared[0]) if now.undeclared else ("resolve", now.to_act[0])

    def headline(self) -> Line:
        if self.state.over:
            return self.afterwards.headline()
        stage, who = self._awaited()
        return line(f"to_{stage}", who, number=self.state.pass_number)

    def status(self, who: int) -> list[Line]:
        now, combat = self.state, self.combat
        one, body = now.fighters[who], combat.bodies[who]
        lines = [line("health_now", who, boxes=body.boxes, most=body.begins[DEAD], **body.summary())]
        lines += [line("open_wound" if one.crosses else "not_stable")] * body.in_danger
        lines += [line("stabilised")] * (one.stabilised and body.state < DEAD)
        lines += [line("yielded")] * one.yielded + [line("being_treated")] * (one.treated_at is not None)
        if now.over or not combat.able(who):
            return lines
        lines += [line(name) for name in one.situations]
        lines += [line("pain_now", who, pain=one.pain)] * bool(one.pain)
        lines += [line("reloading_now", who, passes=one.reloading)] * bool(one.reloading)
        if now.precedence:
            lines += [line("advantage_over", who, n) for n in combat.foes(who) if combat.holds_advantage(who, n)][:3]
        return lines + [line("declared_now", who, what=Term(one.declared))] * bool(one.declared)

    def options(self) -> list[Option]:
        if self.state.over:
            patients = self.afterwards.patients()
            return [fighters_option("patient", patients)] * (len(patients) > 1)
        stage, who = self._awaited()
        if stage != "declare" or who is None:
            return []
        foes, situations = self._foes_by_choice(who), self.state.fighters[who].situations
        # In a plain duel a fighter either attacks or defends, and the buttons say which.
        both = len(foes) > 1 or self.fighters[who].sheet.missile_weapon != "no_missile" or "prone" in situations
        options = [fighters_option("target", foes)] * (len(foes) > 1)
        return options + [terms_option("defence", DEFENCES)] * (both and "surprised" not in situations)

    def _foes_by_choice(self, who: int) -> list[int]:
        """His opposite number first, so that a skirmish pairs off."""
        foes = self.combat.foes(who)
        start = self.combat.standing(self.fighters[who].side).index(who) % len(foes)
        return foes[start:] + foes[:start]

    def candidates(self, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        if self.state.over:
            yield from self.afterwards.candidates(chosen.get("patient", next(iter(self.afterwards.patients()), None)))
            return
        stage, who = self._awaited()
        if who is None:
            yield Offer(Action(do="draw_lots"), line("do_draw_lots"))
            return
        me = self.state.fighters[who]
        if stage == "resist_pain":
            chance = self.combat.bodies[who].against_pain().chance
            yield Offer(Action(do="resist_pain", who=who), line("do_resist_pain", who), chance)
        elif stage == "resolve":
            target = next(filter(self.combat.able, me.targets), None)
            label = line("do_resolve", who, what=Term(me.declared))
            yield Offer(Action(do="resolve", who=who), label, self.combat.chance(who, me.declared, target))
        else:
            yield from self._declarations(who, chosen)
        yield Offer(_PLAIN_PASS, line("do_plain_pass"), rare=stage == "resolve")
        yield Offer(Action(do="give_up", who=who), line("do_give_up", who), rare=True)
        for name in SITUATIONS if stage == "declare" else ():
            action = Action(do="clear_situation" if name in me.situations else "set_situation", who=who, situation=name)
            yield Offer(action, line(f"do_{action.do}", who, what=Term(name)), rare=True)

    def _declarations(self, who: int, chosen: Mapping[str, Any]) -> Iterator[Offer[Action]]:
        foes = self._foes_by_choice(who)
        start = foes.index(chosen["target"]) if chosen.get("target") in foes else 0
        target, *others = (foes[start:] + foes[:start])[: self.tables.fighting.most_targets]
        for do in DECLARATIONS:
            action = Action(
                do=do,
                who=who,
                target=target if do in BLOWS + SHOTS else None,
                more_targets=tuple(Target(target=n) for n in others if do == "full_automatic"),
                defence=do if do in DEFENCES else chosen.get("defence", "parry"),
            )
            label = line(f"do_{do}", who, action.target, count=1 + len(action.more_targets))
            rare = do in DEFENCES and not self.combat.attackers(who)
            yield Offer(action, label, self.combat.chance(who, do, target), rare)

    def actor(self, action: Action) -> int | None:
        return action.who if action.do in (*DECLARATIONS, "resist_pain", "resolve", "give_up", "first_aid") else None

    def check(self, action: Action) -> None:
        do, who = action.do, action.who
        if do in TREATMENTS:
            require(self.state.over)
            return self.afterwards.check(action)
        if self.state.over:
            raise Barred("over")
        stage, awaited = self._awaited()
        if do in ("plain_pass", "draw_lots"):
            return require(do in ("plain_pass", stage))
        self.require_fighter(who)
        assert who is not None
        if not self.combat.able(who):
            raise Barred("cannot_act", who)
        if do in ("set_situation", "clear_situation"):
            present = action.situation in self.state.fighters[who].situations
            require(action.situation is not None and present == (do == "clear_situation"))
        elif do != "give_up":
            require(stage == ("declare" if do in DECLARATIONS else do))
            if who != awaited:
                raise Barred("out_of_turn", who)
            if do in DECLARATIONS:
                self._check_declaration(action, who)

    def _check_declaration(self, action: Action, who: int) -> None:
        do, me, missile = action.do, self.state.fighters[who], self.fighters[who].sheet.missile_weapon
        if "surprised" in me.situations and (do if do in DEFENCES else action.defence) == "dodge":
            raise Barred("too_surprised", who)
        if do in BLOWS + SHOTS:
            targets = _targets(action)
            self.require_fighter(action.target, *targets)
            for target in targets:
                if target not in self.combat.foes(who):
                    raise Barred("not_an_enemy", other=target)
            most = self.tables.fighting.most_targets if do == "full_automatic" else 1
            if len(targets) > min(most, len(set(targets))):
                raise Barred("too_many_targets", most=most)
        if do in BLOWS and (foe := self.combat.pressed_by(who)) is not None:
            raise Barred("must_defend", who, foe)
        if do in SHOTS:
            if missile == "no_missile" or (do != "shoot" and missile != "automatic_firearm"):
                raise Barred("wrong_weapon")
            if me.reloading:
                raise Barred("not_loaded")
        require({"reload": me.reloading > 0, "stand_up": "prone" in me.situations}.get(do, True))

    def perform(self, action: Action) -> None:
        do, who, now = action.do, action.who, self.state
        if do in TREATMENTS:
            return self.afterwards.perform(self.umpire, action)
        if do == "plain_pass":
            return self._finish_the_pass()
        if do == "draw_lots" or who is None:
            self._draw_lots()
        elif do == "resist_pain":
            self._resist_pain(who, self.umpire.modifier())
        elif do == "resolve":
            self.combat.act(self.umpire, now.to_act.pop(0))
        elif do == "give_up":
            now.fighters[who].yielded = True
            self.umpire.say("gives_up", who)
        elif do in DECLARATIONS:
            target = action.target if do in BLOWS + SHOTS else None
            self.umpire.say("declares" if target is None else "declares_at", who, target, what=Term(do))
            self._declare(who, do, [] if target is None else _targets(action), do if do in DEFENCES else action.defence)
        elif name := action.situation:
            situations = now.fighters[who].situations
            (situations.append if do == "set_situation" else situations.remove)(name)
            self.umpire.say("situation_set" if do == "set_situation" else "situation_cleared", who, what=Term(name))
        self._move_on()

    def _draw_lots(self) -> None:
        for group in self.combat.precedence():
            if self.combat.opposed(group):
                group = rolls.by_lot(self.umpire, group)
                self.umpire.say("wins_the_lot", group[0])
            self.state.precedence += group
        self.combat.open_pass()

    def _resist_pain(self, who: int, modifiers: rolls.Modifiers = ()) -> None:
        body, track = self.combat.bodies[who], self.tables.track
        self.state.in_pain.remove(who)
        if not rolls.passes(self.umpire, body.against_pain(modifiers), "pain", who):
            self.state.fighters[who].pain = track.bad_pain if body.state == BAD else track.light_pain

    def _declare(self, who: int, do: str, targets: list[int], defence: str = "parry") -> None:
        me = self.state.fighters[who]
        me.declared, me.targets, me.defence = do, targets, defence
        self.state.undeclared.remove(who)
        # In a skirmish, the target may have declared a blow of his own already.
        if do in BLOWS:
            other = self.state.fighters[foe := targets[0]]
            if other.declared in BLOWS and self.combat.holds_advantage(who, foe):
                other.declared, other.targets = other.defence, []
                self.umpire.say("must_defend", foe, who)

    def _declare_plainly(self, who: int) -> None:
        """P21. An empty arquebus is reloaded only while nobody comes to close quarters."""
        me, combat = self.state.fighters[who], self.combat
        if "prone" in me.situations:
            self._declare(who, "stand_up", [])
        elif combat.sheets[who].missile_weapon != "no_missile" and not me.reloading:
            self._declare(who, "shoot", self._foes_by_choice(who)[:1])
        elif me.reloading and all(combat.sheets[foe].missile_weapon != "no_missile" for foe in combat.foes(who)):
            self._declare(who, "reload", [])
        elif combat.pressed_by(who) is None:
            self._declare(who, "attack", self._foes_by_choice(who)[:1])
        else:
            self._declare(who, "parry", [])

    def _finish_the_pass(self) -> None:
        now, number = self.state, self.state.pass_number
        self.umpire.say("pass_now", number=number)
        if not now.precedence:
            self._draw_lots()
        for who in list(now.in_pain):
            self._resist_pain(who)
        for who in list(now.undeclared):
            self._declare_plainly(who)
        self._move_on()
        while not now.over and now.pass_number == number:
            self.combat.act(self.umpire, now.to_act.pop(0))
            self._move_on()

    def _move_on(self) -> None:
        """Passes over the fallen, and ends the pass or the fight when it is time."""
        now, combat = self.state, self.combat
        able = set(filter(combat.able, range(len(self.fighters))))
        sides = {combat.sides[who] for who in able}
        now.over, now.winner = len(sides) < 2, min(sides) if len(sides) == 1 else None
        if now.over or not now.precedence:
            return
        now.in_pain = [who for who in now.in_pain if who in able and combat.bodies[who].state >= LIGHT]
        now.undeclared = [who for who in now.undeclared if who in able]
        if now.undeclared:
            return
        if not now.ordered:
            now.to_act, now.ordered = combat.order_of_actions(self.umpire), True
        now.to_act = [
            who for who in now.to_act if who in able and not able.isdisjoint(now.fighters[who].targets or able)
        ]
        if now.to_act:
            return
        if now.pass_number >= self.tables.fighting.most_passes:
            now.over = True
            return
        now.pass_number += 1
        for one in now.fighters:
            one.situations = [name for name in one.situations if name != "surprised"]
        combat.open_pass()

    def adjust(self, who: int, name: str, value: int) -> None:
        one = self.state.fighters[who]
        one.stabilised &= name != "crosses" or 0 < value <= one.crosses
        one.treated_at = None
        super().adjust(who, name, value)
        if not self.state.minute:
            # Putting the actions in order may take dice, which a correction has none of: the pass is declared anew.
            if (
                self.state.precedence
                and not self.state.ordered
                and not any(map(self.combat.able, self.state.undeclared))
            ):
                self.combat.open_pass()
            self._move_on()

    def automatic(self) -> Action:
        return _TEND_EVERYONE if self.state.over else _PLAIN_PASS


def _targets(action: Action) -> list[int]:
    return [action.target or 0, *(more.target for more in action.more_targets)]
