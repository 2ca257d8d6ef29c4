"""F14, F52, F54 and F55: pushing, ki and karma, and the other things that take no turn."""

from ..engine import require
from ..umpire import Barred, Term, Umpire
from . import numbers, wounds
from .dice import BEST, WORST, Check
from .move import Move


class Power(Move):
    def check(self) -> None:
        scene, me, do, who = self.scene, self.me, self.do, self.who
        if do == "spend_ki":
            return self._check_ki()
        if not scene.able(who):
            raise Barred("cannot_act", who)
        allowed = {
            "good_karma": me.good_karma > 0 and scene.able(self.target) and not scene.men[self.target].fate,
            "bad_karma": me.bad_karma > 0 and not me.cursed,
            "push": scene.state.waiting[:1] == [who] and me.pushed < self.sheet.strength + numbers.FREE_PUSH,
            "release": scene.captive(who) is not None,
            "interrupt": me.waits,
        }
        require(allowed[do])

    def _check_ki(self) -> None:
        scene, me, use, most = self.scene, self.me, self.action.ki_use, self.scene.vitals[self.who]
        if self.action.points > me.ki:
            raise Barred("no_ki_left", self.who)
        # A limb is saved in the instant of the blow, so it needs neither focus nor consciousness.
        if use == "ki_limb":
            return require(me.fresh_injury and self.action.points == numbers.KI_TO_SAVE_A_LIMB)
        if not scene.able(self.who):
            raise Barred("cannot_act", self.who)
        if scene.tables.campaign_level == "historic" and me.focused_until < scene.state.phase:
            raise Barred("not_focused", self.who)
        allowed = {
            "ki_hits": me.hits < most.hits,
            "ki_endurance": me.endurance < most.endurance,
            "ki_fight_on": scene.tables.dying_penalty and me.hits <= 0 and use not in me.boosts,
        }
        # Between phases, a boost would lapse before it could be used.
        require(allowed.get(use, True) and (use in ("ki_hits", "ki_endurance") or bool(scene.state.waiting)))

    def test(self) -> Check | None:
        scene, who = self.scene, self.who
        if self.do != "push" or self.me.pushed < numbers.FREE_PUSH:
            return None
        terms = [scene.term(who, "will"), scene.skill(who, "concentration")]
        return scene.check(who, "pushing", terms, numbers.PUSH_DIFFICULTY)

    def make(self, umpire: Umpire) -> None:
        scene, me, do, who = self.scene, self.me, self.do, self.who
        if do == "spend_ki":
            self._spend_ki(umpire)
        elif do == "good_karma":
            friendly = scene.sides[self.target] == scene.sides[who]
            me.good_karma -= 1
            scene.men[self.target].fate = BEST if friendly else WORST
            umpire.say("karma_for" if friendly else "karma_against", who, self.target)
        elif do == "bad_karma":
            me.bad_karma, me.fate, me.cursed = me.bad_karma - 1, WORST, True
            umpire.say("karma_against", who, who)
        elif do == "push":
            test = self.test()
            if not test or scene.passes(umpire, test):
                me.pushed += 1
            umpire.say("pushes", who, strength=scene.score(who, "strength"))
            wounds.tire(scene, umpire, who, numbers.PUSH_COST)
        elif do == "interrupt":
            me.waits = False
            scene.state.waiting.insert(0, who)
            umpire.say("interrupts", who)
        elif (captive := scene.captive(who)) is not None:
            scene.men[captive].held_by = None
            umpire.say("releases", who, captive)

    def _spend_ki(self, umpire: Umpire) -> None:
        scene, me, use, points = self.scene, self.me, self.action.ki_use, self.action.points
        me.ki -= points
        umpire.say("spends_ki", self.who, points=points, what=Term(use))
        if use == "ki_limb":
            me.injuries.pop()
            me.fresh_injury, me.dead = False, me.hits <= self.sheet.dead_at
            return scene.measure()
        me.focused_until, most = scene.state.phase + numbers.FOCUS_LASTS_PHASES, scene.vitals[self.who]
        if use == "ki_hits":
            me.hits = min(me.hits + numbers.KI_HITS * points, most.hits)
        elif use == "ki_endurance":
            me.endurance = min(me.endurance + numbers.KI_ENDURANCE * points, most.endurance)
        else:
            me.boosts[use] = me.boosts.get(use, 0) + points
