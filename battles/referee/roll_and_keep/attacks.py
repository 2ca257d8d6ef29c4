"""K10 to K13: one attack, from its raises to its damage."""

from collections.abc import Sequence
from typing import get_args

from ..engine import Fighter
from ..umpire import Barred, Term, Umpire
from . import pools
from .pools import RAISE, Pool, skill_pool
from .sheets import BANDS, Sheet, Tables, Weapon, band, penalty
from .state import Action, Guard, Manoeuvre, State

MANOEUVRES: tuple[Manoeuvre, ...] = get_args(Manoeuvre)
RAISES_FOR: dict[str, int] = dict(zip(MANOEUVRES, (0, 4, 3, 3, 0, 1, 1, 1, 2, 3), strict=True))
_MOST_GUARD = 4
_VOID_ARMOUR, _WHILE_OUT = 10, 30


class Melee:
    """The fighters' pools and target numbers as they stand."""

    def __init__(self, fighters: Sequence[Fighter[Sheet]], tables: Tables, state: State) -> None:
        self.sheets = [fighter.sheet for fighter in fighters]
        self.tables, self.state = tables, state

    def weapon(self, who: int) -> str:
        return "unarmed" if self.state.fighters[who].disarmed else self.sheets[who].weapon

    def skill(self, who: int) -> int:
        return self.sheets[who].jiujutsu if self.weapon(who) == "unarmed" else self.sheets[who].weapon_skill

    def pool(self, who: int, skill: int, trait: int) -> Pool:
        one = self.state.fighters[who]
        calm = one.calm_until and one.calm_until >= self.state.round
        return skill_pool(skill, trait).plus(() if calm else penalty(self.tables, self.sheets[who], one.wounds))

    def grip(self, who: int) -> Pool:
        return self.pool(who, self.sheets[who].jiujutsu, self.sheets[who].strength)

    def defends_against(self, who: int, attacker: int) -> bool:
        one = self.state.fighters[who]
        return one.stance == "defence" and (attacker in one.defended or len(one.defended) < self.sheets[who].rank)

    def armour_tn(self, who: int, attacker: int | None = None, armoured: bool = True) -> int:
        one, sheet, table = self.state.fighters[who], self.sheets[who], self.tables.targets
        target: int = table.base + table.per_reflexes * sheet.reflexes + getattr(table, sheet.armour) * armoured
        if one.stance == "defence" and (attacker is None or self.defends_against(who, attacker)):
            target = max(target, one.defence)
        guarded = sum(guard.raises for guard in one.guards if guard.foe == attacker)
        return target + table.prone * one.prone + _VOID_ARMOUR * one.void_armour + RAISE * guarded


class Attack:
    def __init__(self, melee: Melee, action: Action) -> None:
        assert action.who is not None
        assert action.target is not None
        self.melee, self.action, self.who, self.foe = melee, action, action.who, action.target
        self.limits, self.sheet = melee.tables.pools, melee.sheets[self.who]
        self.me, self.other = melee.state.fighters[self.who], melee.state.fighters[self.foe]
        self.weapon_key = melee.weapon(self.who)
        self.weapon: Weapon = getattr(melee.tables, self.weapon_key)
        self.skill = melee.skill(self.who) + (action.void_spent == "void_skill")
        full = action.stance == "full_attack"
        footing = 2 if self.me.prone else action.moves and not full
        needed = RAISES_FOR[action.do] + action.raises + footing
        free = 2 * full + 3 * (self.other.stance == "full_attack") + (action.void_spent == "void_raise")
        free = (free + self.me.feint * (action.do != "feint")) if self.skill else 0
        # K5: free raises pay for the effect first, and give +5 each beyond it.
        self.declared, self.spare = max(needed - free, 0), max(free - needed, 0)

    def check(self) -> None:
        action = self.action
        if action.void_spent != "no_void" and not self.me.void:
            raise Barred("no_void_left", self.who)
        if not self.skill and (self.declared or action.void_spent == "void_raise"):
            raise Barred("unskilled")
        if self.declared > (most := max(self.sheet.void, self.skill)):
            raise Barred("too_many_raises", most=most)
        if self.weapon_key == "bow" and action.do in ("disarm", "grapple"):
            raise Barred("melee_only")
        if action.do == "disarm" and self.melee.weapon(self.foe) == "unarmed":
            raise Barred("nothing_to_disarm", other=self.foe)
        if action.do == "guard" and 1 + action.raises > _MOST_GUARD:
            raise Barred("too_many_raises", most=_MOST_GUARD)

    def _plain_pool(self, skill: int, extra_die: bool) -> Pool:
        trait = self.sheet.reflexes if self.weapon_key == "bow" else self.sheet.agility
        return self.melee.pool(self.who, skill, trait + extra_die).plus([(self.weapon_key, self.weapon.to_hit)])

    def _pool(self) -> Pool:
        return self._plain_pool(self.skill, self.action.void_spent == "void_dice").plus(
            [("free_raises", RAISE * self.spare)]
        )

    def _plain_target(self) -> int:
        do, melee = self.action.do, self.melee
        target = melee.armour_tn(self.foe, self.who, armoured=do not in ("disarm", "grapple"))
        if do == "grapple" and self.weapon_key == "unarmed" and melee.weapon(self.foe) != "unarmed":
            target += melee.skill(self.foe)
        return target + _WHILE_OUT * (melee.state.effort == self.who)

    def _contest(self) -> tuple[Pool, Pool] | None:
        melee, who, foe, raises = self.melee, self.who, self.foe, self.action.raises
        other = melee.sheets[foe]
        match self.action.do:
            case "disarm":
                return melee.pool(who, melee.skill(who), self.sheet.strength), melee.pool(
                    foe, melee.skill(foe), other.strength
                )
            case "knockdown":
                push = melee.pool(who, self.sheet.rank, self.sheet.strength).plus([("free_raises", RAISE * raises)])
                return push, melee.pool(foe, other.rank, other.earth)
            case "grapple":
                return (grip := melee.grip(who))._replace(rolled=grip.rolled + raises), melee.grip(foe)
        return None

    def chance(self) -> float:
        """Of all that it sets out to do."""
        chance = pools.chance(self.limits, self._pool(), self._plain_target() + RAISE * self.declared)
        if self.action.do == "extra_attack":
            chance *= pools.chance(
                self.limits, self._plain_pool(self.melee.skill(self.who), False), self._plain_target()
            )
        return chance * pools.chance_to_win(self.limits, *contest) if (contest := self._contest()) else chance

    def make(self, umpire: Umpire) -> None:
        action, me, who, foe = self.action, self.me, self.who, self.foe
        made = pools.attempt(
            umpire, self.limits, self._pool(), self._plain_target() + RAISE * self.declared, action.do, who
        )
        umpire.say("attacks", who, foe, roll=made, what=Term(action.do), raises=self.declared)
        hit = made.success
        if hit and action.do == "extra_attack":
            second = pools.attempt(
                umpire,
                self.limits,
                self._plain_pool(self.melee.skill(who), False),
                self._plain_target(),
                "second_attack",
                who,
            )
            umpire.say("roll_of", who, roll=second, what=Term("second_attack"))
            hit = second.success
        if self.melee.defends_against(foe, who) and who not in self.other.defended:
            self.other.defended.append(who)
        aims, me.aims, me.prone = me.aims, 0, False
        me.feint *= action.do == "feint"
        me.void -= action.void_spent != "no_void"
        if not hit:
            umpire.say("misses", who, foe)
        elif self._takes_effect(umpire):
            for_damage = action.raises * (action.do not in ("knockdown", "guard"))
            self._wound(umpire, for_damage + aims * bool(self.skill))
            if action.do == "extra_attack":
                self._wound(umpire, 0)

    def _takes_effect(self, umpire: Umpire) -> bool:
        """Whether damage follows."""
        action, who, foe = self.action, self.who, self.foe
        contest = self._contest()
        won = contest and pools.contest(umpire, self.limits, contest, action.do, who, foe)
        if action.do == "disarm":
            self.other.disarmed = bool(won)
            umpire.say("disarms" if won else "holds_firm", who, foe)
        elif action.do == "knockdown":
            self.other.prone |= bool(won)
            thrown = won and self.weapon_key == "unarmed"
            umpire.say(
                "throws" if thrown else "knocks_down" if won else "holds_firm", who, foe, feet=2 * self.sheet.jiujutsu
            )
        elif action.do == "grapple":
            holder, held = (who, foe) if won else (foe, who)
            fighters = self.melee.state.fighters
            fighters[held].held_by = holder
            if fighters[holder].held_by == held:
                fighters[holder].held_by = None
            umpire.say("holds", holder, held)
        elif action.do == "feint":
            self.me.feint = 1 + 2 * action.raises
            umpire.say("feints", who, raises=self.me.feint)
        elif action.do == "guard" and action.ally is not None:
            self.melee.state.fighters[action.ally].guards.append(Guard(who, foe, 1 + action.raises))
            umpire.say("guards", who, action.ally, bonus=RAISE * (1 + action.raises))
        elif action.do.startswith("called_"):
            umpire.say("called_hit", who, foe)
        return action.do not in ("disarm", "grapple", "feint")

    def _wound(self, umpire: Umpire, raises: int) -> None:
        """K11: odd raises add a rolled die, and even ones a kept die."""
        rolled = self.sheet.strength + self.weapon.rolled_over_strength + (raises + 1) // 2
        damage = pools.roll(umpire, self.limits, Pool(rolled, self.weapon.kept + raises // 2), "damage", self.who)
        state = self.melee.state
        self.other.wounds += damage.total
        state.struck, state.blows = self.foe, [*state.blows, damage.total]
        umpire.say("roll_of", self.who, roll=damage, what=Term("damage"))
        now = BANDS[band(self.melee.tables, self.melee.sheets[self.foe], self.other.wounds)]
        umpire.say("wounded", self.foe, taken=damage.total, wounds=self.other.wounds, band=Term(now))
