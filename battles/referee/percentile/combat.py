"""What can be read off a fight as it stands: who holds Advantage, and each one's tests. Nothing here changes it."""

from collections.abc import Sequence

from ..engine import Fighter
from . import rolls
from .numbers import MELEE_MODIFIERS
from .rolls import Modifiers, Test
from .sheets import Sheet
from .state import BLOWS, State
from .tables import Tables
from .wounds import DOWN, Body


class Combat:
    def __init__(self, fighters: Sequence[Fighter[Sheet]], tables: Tables, state: State) -> None:
        self.sheets, self.sides = [one.sheet for one in fighters], [one.side for one in fighters]
        self.tables, self.state = tables, state
        self.everyone = range(len(fighters))
        self.bodies = [Body(tables, sheet, state.fighters[who], who) for who, sheet in enumerate(self.sheets)]

    def able(self, who: int) -> bool:
        return self.bodies[who].state < DOWN and not self.state.fighters[who].yielded

    def standing(self, side: int) -> list[int]:
        return [who for who, own in enumerate(self.sides) if own == side and self.able(who)]

    def foes(self, who: int) -> list[int]:
        return self.standing(1 - self.sides[who])

    def foes_by_choice(self, who: int) -> list[int]:
        """His opposite number first, so that a skirmish pairs off."""
        foes = self.foes(who)
        start = self.standing(self.sides[who]).index(who) % len(foes)
        return foes[start:] + foes[:start]

    def is_shooter(self, who: int) -> bool:
        return self.sheets[who].missile_weapon != "no_missile"

    def precedence(self) -> list[list[int]]:
        """P4, with those still tied in one group."""
        return rolls.tied_groups({n: (-one.confrontation, -one.combat_skill) for n, one in enumerate(self.sheets)})

    def opposed(self, group: list[int]) -> bool:
        return len({self.sides[who] for who in group}) > 1

    def holds_advantage(self, who: int, other: int) -> bool:
        now = self.state
        if who in now.fighters[other].turned:
            return False
        return other in now.fighters[who].turned or now.precedence.index(who) < now.precedence.index(other)

    def awaited(self) -> tuple[str, int | None]:
        """The stage that the pass has reached, and whom it waits for."""
        now = self.state
        if not now.precedence:
            return "draw_lots", None
        if now.in_pain:
            return "resist_pain", now.in_pain[0]
        return ("declare", now.undeclared[0]) if now.undeclared else ("resolve", now.to_act[0])

    def attackers(self, who: int) -> list[int]:
        """Those who have declared a blow at him."""
        return [
            n
            for n, one in enumerate(self.state.fighters)
            if who in one.targets and one.declared in BLOWS and self.able(n)
        ]

    def pressed_by(self, who: int) -> int | None:
        return next((foe for foe in self.attackers(who) if self.holds_advantage(foe, who)), None)

    def melee_test(self, who: int, way: str, special: bool, modifiers: Modifiers = ()) -> Test:
        one, sheet = self.state.fighters[who], self.sheets[who]
        terms = [
            *((name, MELEE_MODIFIERS[way].get(name, 0)) for name in one.situations),
            ("pain", one.pain),
            *modifiers,
        ]
        test = rolls.against(self.tables.odds, sheet.dodge if way == "dodge" else sheet.combat_skill, terms)
        return test.halved() if special else test

    def shot_test(self, who: int, do: str, modifiers: Modifiers = ()) -> Test:
        spread = self.tables.fighting.full_automatic if do == "full_automatic" else 0
        terms = [("full_automatic", spread), ("pain", self.state.fighters[who].pain), *modifiers]
        return rolls.against(self.tables.odds, self.sheets[who].combat_skill, terms)

    def vigilance(self, who: int) -> Test:
        return rolls.against(self.tables.odds, self.sheets[who].vigilance)
