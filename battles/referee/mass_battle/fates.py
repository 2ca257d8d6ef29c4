"""M7 to M15: what becomes of one character in one turn."""

from ..roll_and_keep import pools
from ..roll_and_keep.numbers import DIE_SIDES, FREE_RAISES_PER_ASSISTANT, VOID_COST, VOID_ON_A_ROLL
from ..roll_and_keep.pools import Pool
from ..roll_and_keep.wounds import BANDS, absorbed
from ..umpire import Term, Umpire
from . import numbers
from .field import Field


class Fate:
    def __init__(self, field: Field, umpire: Umpire, who: int) -> None:
        self.field, self.umpire, self.who = field, umpire, who
        self.me, self.army = field.state.fighters[who], field.state.armies[field.sides[who]]

    def _test(self, what: str, void_spent: str) -> bool:
        pool, target = self.field.trial(self.who, void_spent)
        if void_spent != "no_void":
            self.me.void -= VOID_ON_A_ROLL[void_spent].cost
            self.umpire.say("spends_void", self.who, what=Term(void_spent))
        made = pools.attempt(self.umpire, self.field.tables.pools, pool, target, what, self.who)
        self.umpire.say("roll_of", self.who, roll=made, what=Term(what))
        self.me.free_raises = 0
        return bool(made.success)

    def be_assisted(self, assistant: int) -> None:
        """M11."""
        pool, target = self.field.assistance(self.who, assistant)
        made = pools.attempt(self.umpire, self.field.tables.pools, pool, target, "assisting", assistant)
        self.umpire.say("assists", assistant, self.who, roll=made)
        if made.success:
            self.me.free_raises += FREE_RAISES_PER_ASSISTANT
        self.field.state.fighters[assistant].has_assisted = True

    def check(self, void_spent: str = "no_void") -> None:
        """M7."""
        self.me.passed = self._test(f"check_{self.me.position}", void_spent)
        self.score()

    def score(self) -> None:
        """M8 and M9."""
        sheet, table, standing = self.field.sheets[self.who], self.field.tables.scores, self.army.standing
        terms = [
            ("water", sheet.water),
            ("battle", sheet.battle),
            ("check_passed", table.check_passed) if self.me.passed else ("check_failed", table.check_failed),
            ("army_winning", table.army_winning if standing == "winning" else 0),
            ("army_losing", table.army_losing if standing == "losing" else 0),
            *self.umpire.modifier(),
        ]
        pool = Pool(numbers.FATE_DICE_ROLLED, numbers.FATE_DICE_KEPT).plus(terms)
        made = pools.roll(self.umpire, self.field.tables.pools, pool, "fate", self.who)
        self.umpire.say("roll_of", self.who, roll=made, what=Term("fate"))
        self.me.score, self.me.stage = made.total, "scored"

    def befall(self) -> None:
        """M9 and M13."""
        cell = self.field.cell(self.who)
        self.me.stage = "offered" if cell.heroic else "done"
        self._wound(cell.wound_dice)
        if not cell.heroic:
            self._gain(cell.glory)
            if not (cell.wound_dice or cell.glory):
                self.umpire.say("comes_through", self.who)
        elif self.field.stage(self.who) != "done":
            self.umpire.say("is_offered", self.who, glory=cell.glory)

    def _wound(self, dice: int) -> None:
        if dice:
            made = self.umpire.plain(dice, DIE_SIDES, "wound_dice", self.who)
            self.me.wounds, self.me.blow = self.me.wounds + made.total, made.total
            self.umpire.say("wounded", self.who, roll=made, taken=made.total, wounds=self.me.wounds, band=self._band())

    def _band(self) -> Term:
        return Term(BANDS[self.field.band(self.who)])

    def _gain(self, glory: int) -> None:
        if glory:
            self.me.glory += glory
            self.umpire.say("gains_glory", self.who, gained=glory, glory=self.me.glory)

    def absorb(self) -> None:
        """K16."""
        me = self.me
        me.void, me.wounds, me.blow = me.void - VOID_COST["absorb"], me.wounds - absorbed(me.blow), 0
        self.umpire.say("absorbs", self.who, wounds=me.wounds, band=self._band())

    def bear(self) -> None:
        self.me.blow = 0
        self.umpire.say("did_bear", self.who)

    def refuse(self) -> None:
        """M10 and M15."""
        self.me.refusals, self.me.stage = self.me.refusals + 1, "done"
        self.army.refusal_penalty += numbers.PENALTY_PER_REFUSAL
        self.umpire.say("did_refuse", self.who, refusals=self.me.refusals)

    def accept(self) -> None:
        """M12 and M13."""
        me, made = self.me, self.umpire.plain(numbers.DEED_DICE, DIE_SIDES, "deed", self.who)
        me.stage, me.deed, me.blow = "accepted", made.total, 0
        me.cost = me.foe = me.foe_rating = None
        self.umpire.say("did_accept", self.who, roll=made, deed=Term(self.field.deed(self.who).deed))
        self._gain(self.field.cell(self.who).glory)

    def attempt(self, void_spent: str = "no_void") -> None:
        """M12 and M14, for any deed but a duel."""
        success = self._test(self.field.deed(self.who).deed, void_spent)
        self.conclude(success)
        if not success:
            self._wound(self.field.tables.failed_deed_dice if self.me.cost is None else self.me.cost)

    def conclude(self, success: bool) -> None:
        deed, self.me.stage = self.field.deed(self.who), "done"
        if not success:
            return self.umpire.say("deed_fails", self.who)
        self.army.deeds_bonus += deed.contest_bonus
        self.umpire.say("deed_done", self.who, bonus=deed.contest_bonus)
        self._gain(deed.glory)
