"""K10 to K13: one attack, from its raises to its damage."""

from ..umpire import Barred, Term, Umpire
from . import numbers, pools
from .melee import Melee
from .pools import Pool
from .state import Action, Guard
from .tables import Weapon
from .wounds import BANDS


class Attack:
    def __init__(self, melee: Melee, action: Action) -> None:
        assert action.who is not None
        assert action.target is not None
        self.melee, self.action, self.who, self.foe = melee, action, action.who, action.target
        self.limits, self.sheet = melee.tables.pools, melee.sheets[self.who]
        self.me, self.other = melee.state.fighters[self.who], melee.state.fighters[self.foe]
        self.weapon_key = melee.weapon(self.who)
        self.weapon: Weapon = getattr(melee.tables, self.weapon_key)
        self.void = numbers.VOID_ON_A_ROLL[action.void_spent]
        self.skill = melee.skill(self.who) + self.void.skill_ranks
        self.for_manoeuvre = numbers.RAISES_FOR[action.do] + action.raises
        self.declared, self.spare = pools.offset(self.for_manoeuvre + self._raises_for_footing(), self._free_raises())

    def _raises_for_footing(self) -> int:
        if self.me.prone:
            return numbers.RAISES_TO_STAND_AND_ATTACK
        return numbers.RAISES_TO_MOVE_AND_ATTACK if self.action.moves and self.action.stance == "attack" else 0

    def _free_raises(self) -> int:
        if not self.skill:
            return 0
        raises = self.void.free_raises
        if self.action.stance == "full_attack":
            raises += numbers.FREE_RAISES_IN_FULL_ATTACK
        if self.other.stance == "full_attack":
            raises += numbers.FREE_RAISES_AGAINST_FULL_ATTACK
        if self.action.do != "feint":
            raises += self.me.feint
        return raises

    def check(self) -> None:
        do = self.action.do
        if self.me.void < self.void.cost:
            raise Barred("no_void_left", self.who)
        if not self.skill and (self.declared or self.void.free_raises):
            raise Barred("unskilled")
        if self.declared > (most := max(self.sheet.void, self.skill)):
            raise Barred("too_many_raises", most=most)
        if self.weapon_key == "bow" and do in ("disarm", "grapple"):
            raise Barred("melee_only")
        if do == "disarm" and self.melee.weapon(self.foe) == "unarmed":
            raise Barred("nothing_to_disarm", other=self.foe)
        if do == "guard" and self.for_manoeuvre > numbers.MOST_GUARD_RAISES:
            raise Barred("too_many_raises", most=numbers.MOST_GUARD_RAISES)

    def _pool(self, skill: int, kept_dice: int = 0) -> Pool:
        trait = self.sheet.reflexes if self.weapon_key == "bow" else self.sheet.agility
        return self.melee.pool(self.who, skill, trait + kept_dice).plus([(self.weapon_key, self.weapon.to_hit)])

    def _target(self) -> int:
        do, melee = self.action.do, self.melee
        target = melee.armour_tn(self.foe, self.who, armoured=do not in ("disarm", "grapple"))
        if do == "grapple" and self.weapon_key == "unarmed" and melee.weapon(self.foe) != "unarmed":
            target += melee.skill(self.foe)
        if melee.state.effort == self.who:
            target += numbers.TN_WHILE_OUT
        return target

    def _first_roll(self) -> tuple[Pool, int]:
        pool = self._pool(self.skill, self.void.kept_dice).with_free_raises(self.spare)
        return pool, self._target() + numbers.TN_PER_RAISE * self.declared

    def _second_roll(self) -> tuple[Pool, int]:
        """An extra attack is plain: no raises and no Void."""
        return self._pool(self.melee.skill(self.who)), self._target()

    def _contest(self) -> tuple[Pool, Pool] | None:
        melee, who, foe, raises = self.melee, self.who, self.foe, self.action.raises
        other = melee.sheets[foe]
        match self.action.do:
            case "disarm":
                wrench = melee.pool(who, melee.skill(who), self.sheet.strength)
                return wrench, melee.pool(foe, melee.skill(foe), other.strength)
            case "knockdown":
                push = melee.pool(who, self.sheet.rank, self.sheet.strength)
                free = numbers.FREE_RAISES_PER_KNOCKDOWN_RAISE * raises
                return push.with_free_raises(free), melee.pool(foe, other.rank, other.earth)
            case "grapple":
                grip = melee.grip(who)
                return grip._replace(rolled=grip.rolled + numbers.DICE_PER_GRAPPLE_RAISE * raises), melee.grip(foe)
        return None

    def chance(self) -> float:
        """Of all that it sets out to do."""
        chance = pools.chance(self.limits, *self._first_roll())
        if self.action.do == "extra_attack":
            chance *= pools.chance(self.limits, *self._second_roll())
        if contest := self._contest():
            chance *= pools.chance_to_win(self.limits, *contest)
        return chance

    def make(self, umpire: Umpire) -> None:
        do, me = self.action.do, self.me
        hit = self._roll_to_hit(umpire)
        if self.melee.defends_against(self.foe, self.who) and self.who not in self.other.defended:
            self.other.defended.append(self.who)
        aimed = numbers.FREE_RAISES_PER_AIM * me.aims if self.skill else 0
        me.aims, me.prone, me.void = 0, False, me.void - self.void.cost
        if do != "feint":
            me.feint = 0
        if not hit:
            return umpire.say("misses", self.who, self.foe)
        self._take_effect(umpire)
        if do not in ("disarm", "grapple", "feint"):
            # The further raises of a knockdown or a guard have gone to strengthen it.
            self._wound(umpire, aimed if do in ("knockdown", "guard") else aimed + self.action.raises)
        if do == "extra_attack":
            self._wound(umpire, 0)

    def _roll_to_hit(self, umpire: Umpire) -> bool:
        do, who = self.action.do, self.who
        made = pools.attempt(umpire, self.limits, *self._first_roll(), do, who)
        umpire.say("attacks", who, self.foe, roll=made, what=Term(do), raises=self.declared)
        if made.success and do == "extra_attack":
            made = pools.attempt(umpire, self.limits, *self._second_roll(), "second_attack", who)
            umpire.say("roll_of", who, roll=made, what=Term("second_attack"))
        return bool(made.success)

    def _take_effect(self, umpire: Umpire) -> None:
        action, who, foe, fighters = self.action, self.who, self.foe, self.melee.state.fighters
        contest = self._contest()
        won = contest is not None and pools.contest(umpire, self.limits, contest, action.do, who, foe)
        if action.do == "disarm":
            self.other.disarmed = won
            umpire.say("disarms" if won else "holds_firm", who, foe)
        elif action.do == "knockdown":
            self.other.prone |= won
            fall = "throws" if self.weapon_key == "unarmed" else "knocks_down"
            feet = numbers.FEET_THROWN_PER_JIUJUTSU * self.sheet.jiujutsu
            umpire.say(fall if won else "holds_firm", who, foe, feet=feet)
        elif action.do == "grapple":
            holder, held = (who, foe) if won else (foe, who)
            fighters[held].held_by = holder
            if fighters[holder].held_by == held:
                fighters[holder].held_by = None
            umpire.say("holds", holder, held)
        elif action.do == "feint":
            self.me.feint = numbers.FREE_RAISES_FOR_A_FEINT + numbers.FREE_RAISES_PER_FEINT_RAISE * action.raises
            umpire.say("feints", who, raises=self.me.feint)
        elif action.do == "guard" and action.ally is not None:
            fighters[action.ally].guards.append(Guard(who, foe, self.for_manoeuvre))
            umpire.say("guards", who, action.ally, bonus=numbers.ARMOUR_TN_PER_GUARD_RAISE * self.for_manoeuvre)
        elif action.do.startswith("called_"):
            umpire.say("called_hit", who, foe)

    def _wound(self, umpire: Umpire, raises: int) -> None:
        """K11: odd raises add a rolled die, and even ones a kept die."""
        odd, even = (raises + 1) // 2, raises // 2
        pool = Pool(self.sheet.strength + self.weapon.rolled_over_strength + odd, self.weapon.kept + even)
        damage, state = pools.roll(umpire, self.limits, pool, "damage", self.who), self.melee.state
        self.other.wounds += damage.total
        state.struck, state.blows = self.foe, [*state.blows, damage.total]
        umpire.say("roll_of", self.who, roll=damage, what=Term("damage"))
        band = Term(BANDS[self.melee.band(self.foe)])
        umpire.say("wounded", self.foe, taken=damage.total, wounds=self.other.wounds, band=band)
