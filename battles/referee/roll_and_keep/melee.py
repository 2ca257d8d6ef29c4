"""What can be read off a fight as it stands: who is in it, and with which pools. Nothing here changes it."""

from collections.abc import Sequence

from ..engine import Fighter
from . import numbers
from .pools import Pool, skill_pool
from .sheets import Sheet
from .state import State
from .tables import Tables
from .wounds import OUT, absorbed, band, penalty, void_would_save


class Melee:
    def __init__(self, fighters: Sequence[Fighter[Sheet]], tables: Tables, state: State) -> None:
        self.sheets = [fighter.sheet for fighter in fighters]
        self.sides = [fighter.side for fighter in fighters]
        self.tables, self.state = tables, state
        self.everyone = range(len(fighters))

    def band(self, who: int) -> int:
        return band(self.tables, self.sheets[who], self.state.fighters[who].wounds)

    def able(self, who: int) -> bool:
        return self.band(who) < OUT and not self.state.fighters[who].yielded

    def allies(self, who: int) -> list[int]:
        return [n for n in self.everyone if self.sides[n] == self.sides[who] and n != who and self.able(n)]

    def foes(self, who: int) -> list[int]:
        return [n for n in self.everyone if self.sides[n] != self.sides[who] and self.able(n)]

    def sides_standing(self) -> set[int]:
        return {self.sides[who] for who in self.everyone if self.able(who)}

    def at_stake(self) -> bool:
        """Whether everything waits for the one just struck to spend Void or not."""
        who = self.state.struck
        if who is None or not self.state.blows:
            return False
        one, sheet = self.state.fighters[who], self.sheets[who]
        affordable = sorted(self.state.blows, reverse=True)[: one.void // numbers.VOID_COST["absorb"]]
        if not affordable:
            return False
        # After an extra attack, it may take Void on both blows to save him.
        heaviest, *others = affordable
        lessened = one.wounds - sum(map(absorbed, others))
        return any(void_would_save(self.tables, sheet, wounds, heaviest) for wounds in (one.wounds, lessened))

    def over(self) -> bool:
        """K15."""
        out_of_time = self.state.round > self.tables.wound_table.most_rounds
        return (len(self.sides_standing()) < 2 or out_of_time) and not self.at_stake()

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
        target = table.base + table.per_reflexes * sheet.reflexes
        if armoured:
            target += getattr(table, sheet.armour)
        if one.stance == "defence" and (attacker is None or self.defends_against(who, attacker)):
            target = max(target, one.defence)
        guarded = numbers.ARMOUR_TN_PER_GUARD_RAISE * sum(guard.raises for guard in one.guards if guard.foe == attacker)
        if one.prone:
            target += table.prone
        if one.void_armour:
            target += numbers.VOID_ARMOUR_TN
        return target + guarded
