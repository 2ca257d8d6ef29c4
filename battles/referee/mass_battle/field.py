"""What can be read off a battle as it stands: who is fighting, and with which pools. Nothing here changes it."""

from collections.abc import Sequence

from ..engine import Fighter
from ..roll_and_keep.numbers import TN_FOR_ASSISTING, VOID_COST, VOID_ON_A_ROLL
from ..roll_and_keep.pools import Pool, skill_pool
from ..roll_and_keep.wounds import OUT, band, penalty, void_would_save
from .conditions import POSITIONS, Conditions, Position
from .numbers import DEPUTIES
from .sheets import Sheet
from .state import State
from .tables import Cell, Column, Deed, Tables


def open_positions(tables: Tables, conditions: Conditions) -> tuple[Position, ...]:
    """M18."""
    return POSITIONS[1:] if conditions.afloat and tables.no_support_afloat else POSITIONS


class Field:
    def __init__(
        self, fighters: Sequence[Fighter[Sheet]], tables: Tables, conditions: Conditions, state: State
    ) -> None:
        self.sheets = [fighter.sheet for fighter in fighters]
        self.sides = [fighter.side for fighter in fighters]
        self.armies = [(fighter.side, fighter.army) for fighter in fighters]
        self.tables, self.conditions, self.state = tables, conditions, state
        self.hosts = conditions.first, conditions.second
        self.everyone = range(len(fighters))

    def band(self, who: int) -> int:
        return band(self.tables, self.sheets[who], self.state.fighters[who].wounds)

    def able(self, who: int) -> bool:
        return self.band(who) < OUT

    def at_stake(self, who: int) -> bool:
        """K15: whether Void on the wounds just taken would improve an Out or Dead result."""
        one = self.state.fighters[who]
        if not one.blow or one.void < VOID_COST["absorb"]:
            return False
        return void_would_save(self.tables, self.sheets[who], one.wounds, one.blow)

    def stage(self, who: int) -> str:
        """M9: the fallen lose any opportunity. Whether a duellist has fallen is for his duel to say."""
        if self.state.duel and self.state.duel.who == who:
            return "accepted"
        if self.at_stake(who):
            return "at_stake"
        return self.state.fighters[who].stage if self.able(who) else "done"

    def waiting(self) -> list[int]:
        """Those whose turn is not over, with anyone who has a choice to make before those who have yet to roll."""
        stages = {who: stage for who in self.everyone if (stage := self.stage(who)) != "done"}
        return sorted(stages, key=lambda who: stages[who] == "due")

    def undecided(self) -> list[int]:
        """Those who have a position to choose, and have not chosen it."""
        if self.state.phase != "positions":
            return []
        free = [who for who in self.everyone if self.able(who) and self.leader(who) is None]
        return [who for who in free if not self.state.fighters[who].ready]

    def undecided_with(self, who: int) -> list[int]:
        """Of his own army."""
        return [n for n in self.undecided() if self.armies[n] == self.armies[who]]

    def comrades(self, who: int, allied: bool = True) -> list[int]:
        side = self.sides[who]
        return [n for n in self.everyone if (self.sides[n] == side) == allied and n != who and self.able(n)]

    def leader(self, who: int) -> int | None:
        leader = self.state.fighters[who].leader
        return leader if leader is not None and self.able(leader) else None

    def general(self, side: int) -> int:
        """M16. A deputy's place is below 0."""
        who = self.state.armies[side].general
        return who if who is not None and (self.able(who) or self.at_stake(who)) else DEPUTIES[side]

    def column(self, who: int) -> Column:
        column: Column = getattr(self.tables, self.state.fighters[who].position)
        return column

    def cell(self, who: int) -> Cell:
        """M9. The organiser's rows may be in any order. The lowest also takes the scores below it."""
        rows = sorted(self.column(who).cells, key=lambda cell: -cell.from_score)
        return next((cell for cell in rows if cell.from_score <= self.state.fighters[who].score), rows[-1])

    def deed(self, who: int) -> Deed:
        """M12, read as the cells are."""
        rows = sorted(self.tables.deeds, key=lambda deed: -deed.from_face)
        return next((deed for deed in rows if deed.from_face <= self.state.fighters[who].deed), rows[-1])

    def test(self, who: int) -> tuple[str, str, int]:
        """The skill, trait and TN of his next test: his deed's (M12), or else the check of his position (M7)."""
        if self.state.fighters[who].stage == "accepted":
            deed = self.deed(who)
            return deed.skill, deed.trait, deed.target_number
        return "battle", "perception", self.check_target(who, self.column(who))

    def check_target(self, who: int, column: Column) -> int:
        """M7 and M18."""
        tainted = self.conditions.first_shadowlands if self.sides[who] else self.conditions.second_shadowlands
        if tainted:
            return column.target_number + self.tables.against_shadowlands
        return column.target_number

    def pool(self, who: int, skill: str, trait: str, void_spent: str = "no_void", free_raises: int = 0) -> Pool:
        """K14 and K16. A weapon is used as in a fight (K12), so the unarmed roll Jiujutsu and bows use Reflexes."""
        sheet, bought = self.sheets[who], VOID_ON_A_ROLL[void_spent]
        if skill == "weapon_skill":
            skill = "jiujutsu" if sheet.weapon == "unarmed" else skill
            trait = "reflexes" if (sheet.weapon, trait) == ("bow", "agility") else trait
        ranks = getattr(sheet, skill) + bought.skill_ranks
        pool = skill_pool(ranks, getattr(sheet, trait) + bought.kept_dice)
        pool = pool.plus(penalty(self.tables, sheet, self.state.fighters[who].wounds))
        return pool.with_free_raises(free_raises + bought.free_raises) if ranks else pool

    def trial(self, who: int, void_spent: str = "no_void") -> tuple[Pool, int]:
        skill, trait, target = self.test(who)
        return self.pool(who, skill, trait, void_spent, self.state.fighters[who].free_raises), target

    def skilled(self, who: int) -> bool:
        """In his next test. K4: only the dice of the unskilled do not explode."""
        pool, _target = self.trial(who)
        return pool.explodes

    def assistance(self, who: int, assistant: int) -> tuple[Pool, int]:
        """K6."""
        skill, trait, target = self.test(who)
        return self.pool(assistant, skill, trait), target + TN_FOR_ASSISTING

    def command(self, side: int, plan: int) -> Pool:
        """M3 to M5, M15 and C19."""
        army, host, table = self.state.armies[side], self.hosts[side], self.tables.circumstances
        who = self.general(side)
        if who < 0:
            pool = skill_pool(self.tables.deputy_rating, self.tables.deputy_rating)
        else:
            pool = self.pool(who, "battle", "perception", "void_dice" if army.void_on_contest else "no_void")
        enemy = self.hosts[1 - side].men
        bonuses = [row.contest_bonus for row in table.outnumbering if 100 * host.men >= row.percent_of_enemy * enemy]
        return pool.plus(
            [
                ("command_penalty", host.command_penalty if who == self.sides.index(side) else 0),
                ("outnumbering", max(bonuses, default=0)),
                ("better_ground", table.better_ground if host.better_ground else 0),
                ("fortified", table.fortified if host.fortified else 0),
                ("better_troops", table.better_troops if host.better_troops else 0),
                ("ambushed", table.ambushed if host.ambushed and not self.state.turn else 0),
                ("heroic_deeds", self.deeds_bonus(side)),
                ("refusals", -army.refusal_penalty),
                ("plan", plan),
            ]
        )

    def deeds_bonus(self, side: int) -> int:
        return min(self.state.armies[side].deeds_bonus, self.tables.circumstances.most_for_deeds)

    def beaten(self, side: int) -> bool:
        army = self.state.armies[side]
        return army.conceded or not army.cohesion

    def men_lost(self, side: int) -> int:
        return self.hosts[side].men * self.percent_lost(side) // 100

    def percent_lost(self, side: int) -> int:
        """M17."""
        army, table = self.state.armies[side], self.tables.casualties
        if army.destroyed:
            return table.if_destroyed
        lost = self.tables.cohesion_table.starting_cohesion - army.cohesion
        broken = 0 if army.cohesion else table.if_broken
        return min(table.per_turn * self.state.turn + table.per_cohesion * lost + broken, 100)
