"""F10 to F18: an attack hand to hand."""

from ..engine import require
from ..umpire import Barred, Roll, Term, Umpire
from . import arms, dice, grappling, numbers, wounds
from .dice import Check, Terms
from .move import Move
from .scene import Scene
from .state import Action, Combatant
from .wounds import Hit

_THROWS, _RUSHES = ("martial_throw", "sacrifice_throw"), ("charge", "move_through")


def _height(fighter: Combatant) -> int:
    """Above or below a man on his feet."""
    height = 0
    if fighter.mounted:
        height += 1
    if fighter.prone:
        height -= 1
    return height


class Melee(Move):
    """A walk into reach is part of the attack."""

    def __init__(self, scene: Scene, action: Action) -> None:
        super().__init__(scene, action)
        self.foe = scene.men[self.target]
        self.manoeuvre = numbers.MANOEUVRES[self.do]
        self.weapon = scene.weapon(self.who) if self.do == "draw_and_attack" else scene.in_hand(self.who)
        if self.manoeuvre.made_with in ("body", "style"):
            self.weapon = None
        strength = scene.score(self.who, "strength")
        self.strength = min(strength, action.effort or strength)
        gap = scene.gap(self.who, self.target)
        self.run_up = max(gap - (numbers.ARMS_LENGTH if self.do == "move_through" else arms.reach(self.weapon)), 0)

    def in_reach(self) -> bool:
        pace = numbers.PACES["run" if self.do in _RUSHES else "walk"]
        return not self.run_up or self.run_up <= self.scene.pace(self.who, pace)

    def check(self) -> None:
        scene, me, do, sheet = self.scene, self.me, self.do, self.sheet
        if self.manoeuvre.made_with == "weapon" and not self.weapon:
            raise Barred("no_weapon", self.who)
        if self.manoeuvre.made_with == "style" and not scene.knows(self.who, do):
            raise Barred("not_learnt", self.who)
        if not self.in_reach():
            raise Barred("out_of_reach", self.who, self.target)
        if me.mounted and not (self.weapon and sheet.riding and sheet.weapon_skill):
            raise Barred("not_from_the_saddle", self.who)
        theirs = scene.in_hand(self.target)
        allowed = {
            "draw_and_attack": me.weapon == "sheathed",
            "charge": me.mounted and sheet.weapon == "yari" and self.run_up > 0,
            "move_through": self.run_up > 0,
            "club": bool(self.weapon and self.weapon.lethal),
            "pin": bool(theirs) and self.foe.pinned_with is None,
            "disarm": bool(theirs),
            "nerve_strike": me.aims > 0 and not self.run_up,
            "sweep": not self.foe.prone and not self.foe.mounted,
        }
        require(allowed.get(do, True))
        if do in ("grab", "choke", "entangle"):
            require(self.foe.held_by is None and scene.captive(self.who) is None)

    def _reach(self) -> int:
        """F16."""
        shorter_by = arms.reach_class(self.scene.in_hand(self.target)) - arms.reach_class(self.weapon)
        if not self.scene.tables.shifting_reach:
            return max(shorter_by, 0) * numbers.OUTREACHED_PER_CLASS
        kept_out = shorter_by > 0 and self.target not in self.me.inside
        crowded = shorter_by < 0 and self.who in self.foe.inside
        return numbers.SHIFTING_REACH if kept_out or crowded else 0

    @property
    def _draws_fast(self) -> bool:
        """F18. One who knows the art may still draw and cut the common way, if he is better at that."""
        art, common_way = self.sheet.iaijutsu, self.sheet.weapon_skill + self.manoeuvre.attack
        return self.do == "draw_and_attack" and art > 0 and art >= common_way

    def _action_value(self) -> Terms:
        if self._draws_fast:
            skill = "iaijutsu"
        elif self.weapon:
            skill = "weapon_skill"
        else:
            skill = "unarmed_skill"
        return [("reflexes", self.scene.score(self.who, "reflexes")), self.scene.fighting_skill(self.who, skill)]

    def _modifier(self) -> int:
        if self._draws_fast:
            return 0
        if self.do in ("grab", "choke") and self.scene.knows(self.who, "martial_grab"):
            return self.scene.tables.sundries.martial_grab_modifier
        if self.do == "move_through":
            return -(self.run_up // numbers.MOVE_THROUGH_METRES_A_PENALTY)
        return self.manoeuvre.attack

    def test(self) -> Check:
        scene, who = self.scene, self.who
        terms = [*self._action_value(), ("manoeuvre", self._modifier()), ("reach", self._reach())]
        if self.weapon:
            terms += [("accuracy", self.weapon.accuracy), ("too_heavy", arms.weakness(self.weapon, self.strength))]
        terms += scene.aiming_terms(who, self.target, self.action.location)
        return scene.check(who, "attack", terms, scene.defence(self.target, who))

    def _damage_class(self) -> int:
        scene, do, weapon = self.scene, self.do, self.weapon
        if do == "nerve_strike":
            return numbers.NERVE_STRIKE_DICE
        if do == "choke":
            return numbers.CHOKE_DICE
        if do == "killing_strike":
            return int(self.strength * scene.tables.sundries.killing_strike_share)
        if do == "move_through":
            return self.strength + self.run_up // numbers.MOVE_THROUGH_METRES_A_DIE
        classes = arms.damage_class(scene.tables, weapon, self.strength) if weapon else self.strength
        if do == "charge":
            running = self.run_up > scene.pace(self.who)
            classes += numbers.RUNNING_CHARGE_EXTRA_DICE if running else numbers.CHARGE_EXTRA_DICE
        return classes

    def _angle(self) -> str:
        """F26."""
        above = _height(self.me) - _height(self.foe)
        if above < 0:
            return "low"
        return "high" if above or (self.weapon and self.weapon.reach == "short") else "level"

    def _hit(self) -> Hit:
        do = self.do
        edged = bool(self.weapon and self.weapon.lethal) and do != "club"
        whole_body = do in _THROWS or do == "choke"
        return Hit(
            self.who,
            self.target,
            self._damage_class() + self.manoeuvre.extra_dice,
            lethal=edged or do in ("killing_strike", "choke"),
            edged=edged,
            location=self.action.location,
            angle=None if whole_body else self._angle(),
            armour_share=numbers.CHARGE_ARMOUR_SHARE if do == "charge" else 1,
            ignores_stun_defence=do == "nerve_strike",
            knocks_back=not whole_body,
        )

    def make(self, umpire: Umpire) -> None:
        scene, me, who = self.scene, self.me, self.who
        test, hit, cost = self.test(), self._hit(), scene.exertion(who, self.strength)
        umpire.say("attacks", who, self.target, how=Term(f"do_{self.do}"))
        scene.approach(who, self.target, self.run_up)
        if self.do == "draw_and_attack":
            me.weapon = "ready"
        me.dexterity_shift, me.next_attack, self.foe.surprised = self.manoeuvre.dexterity, 0, False
        made = scene.attempt(umpire, test)
        if not made.success:
            umpire.say("misses", who)
        elif not self._blocked(umpire, made, hit):
            self._shift_reach()
            self._take_effect(umpire, hit)
        if self.do == "sacrifice_throw":
            scene.knock_down(who)
            umpire.say("falls", who)
        wounds.tire(scene, umpire, who, cost)

    def _shift_reach(self) -> None:
        if self.who in self.foe.inside:
            self.foe.inside.remove(self.who)
        elif self.scene.tables.shifting_reach and self._reach() and self.target not in self.me.inside:
            self.me.inside.append(self.target)

    def _blocked(self, umpire: Umpire, attack: Roll, hit: Hit) -> bool:
        """F10: flesh cannot stop a weapon unharmed, and metal tries whatever stops it."""
        scene, target = self.scene, self.target
        if self.foe.guard != "block":
            return False
        self.foe.guard = ""
        style = numbers.MARTIAL_BLOCK_REFLEXES if scene.knows(target, "martial_block") else 0
        terms = [scene.term(target, "reflexes"), scene.combat_skill(target), ("style", style)]
        if not scene.passes(umpire, scene.check(target, "block", terms, attack.total, against_a_roll=True)):
            return False
        self.foe.goes_first = True
        umpire.say("blocks", target)
        if self.weapon and not scene.in_hand(target):
            hit.location, hit.knocks_back = "arm", False
            wounds.land(scene, umpire, hit)
        elif self.weapon and self.weapon.metal:
            wounds.strain(scene, umpire, target, wounds.roll_damage(scene, umpire, hit)[0])
        return True

    def _take_effect(self, umpire: Umpire, hit: Hit) -> None:
        scene, do, who, target = self.scene, self.do, self.who, self.target
        if do in ("grab", "entangle", "choke"):
            self.foe.held_by = who
            umpire.say("holds", who, target)
            if do == "choke":
                wounds.land(scene, umpire, hit)
        elif do == "pin":
            self.me.pinned_with, self.foe.pinned_with = target, who
            umpire.say("pins", who, target)
        elif do == "sweep":
            scene.knock_down(target)
            self.me.next_attack = numbers.SWEEPERS_NEXT_ATTACK
            self.foe.next_attack = numbers.SWEPT_NEXT_ATTACK
            umpire.say("falls", target)
        elif do == "disarm":
            self._disarm(umpire)
        elif do in _THROWS:
            grappling.throw(scene, umpire, hit)
        else:
            self._wound(umpire, hit)

    def _disarm(self, umpire: Umpire) -> None:
        scene, theirs = self.scene, self.scene.in_hand(self.target)
        martial = scene.knows(self.who, "martial_disarm") and not (theirs and theirs.two_handed)
        bonus = numbers.MARTIAL_DISARM_STRENGTH if martial else 0
        if scene.passes(umpire, scene.contest(self.who, self.target, "disarm", ("unarmed_skill",), bonus)):
            grappling.disarm(scene, umpire, self.target)

    def _rolls_with_it(self, umpire: Umpire) -> bool:
        """F12."""
        scene, target = self.scene, self.target
        if self.foe.guard != "roll_with_blow":
            return False
        self.foe.guard = ""
        terms = [("dexterity", scene.dexterity(target, self.who)), scene.skill(target, "evade", "unarmed_skill")]
        terms += [("manoeuvre", numbers.ROLL_WITH_BLOW_MODIFIER)]
        against = dice.total(self._action_value()) + scene.tables.sundries.roll_with_blow_base
        return scene.passes(umpire, scene.check(target, "roll_with_blow", terms, against))

    def _wound(self, umpire: Umpire, hit: Hit) -> None:
        scene, who, target = self.scene, self.who, self.target
        if self._rolls_with_it(umpire):
            hit.damage_share = numbers.ROLL_WITH_BLOW_DAMAGE_SHARE
        damage = wounds.land(scene, umpire, hit)
        if self.do == "charge":
            self.me.weapon = "lost"
            umpire.say("spear_lost", who)
        elif self.weapon and scene.tables.armour_of(scene.sheets[target]).killing_defence >= numbers.HARD_ARMOUR:
            wounds.strain(scene, umpire, who, damage)
        elif self.do == "move_through":
            self._recoil(umpire, hit, damage)

    def _recoil(self, umpire: Umpire, hit: Hit, dealt: int) -> None:
        classes, damage = (int(whole * numbers.MOVE_THROUGH_RECOIL_SHARE) for whole in (hit.classes, dealt))
        if self.weapon:
            wounds.strain(self.scene, umpire, self.who, damage)
        else:
            recoil = Hit(self.target, self.who, classes, lethal=False, angle=None, knocks_back=False)
            wounds.land(self.scene, umpire, recoil, (damage, damage))
