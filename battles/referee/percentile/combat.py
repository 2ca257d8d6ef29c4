"""P3 to P12: who holds Advantage, who acts first, and what comes of a blow or a shot."""

from collections.abc import Sequence
from typing import Literal

from ..engine import Fighter
from ..umpire import Umpire
from . import rolls
from .rolls import PASSED, Grade, Modifiers, Test
from .sheets import Sheet, Tables, Weapon
from .state import BLOWS, DEFENCES, SHOTS, State
from .wounds import DOWN, LIGHT, Body, burst_of

Outcome = Literal["full_damage", "parried", "no_damage", "advantage_passes", "both_fail"]
# P7.
_MODIFIERS = {
    "attack": {"awkward": -20, "favourable": 20, "prone": -50},
    "parry": {"awkward": -20, "favourable": 20, "prone": -20, "surprised": -30},
    "dodge": {"awkward": -20, "favourable": 20, "prone": -50},
}


def outcome_of(attack: Grade, defence: Grade, dodged: bool) -> Outcome:
    """P5 and P8."""
    if attack not in PASSED:
        return "no_damage" if dodged else "advantage_passes" if defence in PASSED else "both_fail"
    if defence not in PASSED or (attack, defence) == ("critical", "success"):
        return "full_damage"
    return "parried" if attack == defence and not dodged else "no_damage"


class Combat:
    def __init__(self, fighters: Sequence[Fighter[Sheet]], tables: Tables, state: State) -> None:
        self.sheets, self.sides = [one.sheet for one in fighters], [one.side for one in fighters]
        self.tables, self.state = tables, state
        self.bodies = [Body(tables, sheet, state.fighters[who], who) for who, sheet in enumerate(self.sheets)]

    def able(self, who: int) -> bool:
        return self.bodies[who].state < DOWN and not self.state.fighters[who].yielded

    def standing(self, side: int) -> list[int]:
        return [who for who, own in enumerate(self.sides) if own == side and self.able(who)]

    def foes(self, who: int) -> list[int]:
        return self.standing(1 - self.sides[who])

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

    def open_pass(self) -> None:
        """Those who hold Advantage declare first, so that the others know what they face."""
        now, standing = self.state, [self.standing(side) for side in (0, 1)]

        def disadvantage(who: int) -> int:
            return sum(self.holds_advantage(foe, who) for foe in standing[1 - self.sides[who]])

        for one in now.fighters:
            one.pain, one.declared, one.targets, one.defence = 0, "", [], "parry"
        able = sorted(standing[0] + standing[1])
        now.in_pain = [who for who in able if self.bodies[who].state >= LIGHT]
        now.undeclared, now.to_act, now.ordered = sorted(able, key=disadvantage), [], False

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
        terms = [*((name, _MODIFIERS[way].get(name, 0)) for name in one.situations), ("pain", one.pain), *modifiers]
        test = rolls.against(self.tables.odds, sheet.dodge if way == "dodge" else sheet.combat_skill, terms)
        return test.halved() if special else test

    def shot_test(self, who: int, do: str, modifiers: Modifiers = ()) -> Test:
        spread = self.tables.fighting.full_automatic * (do == "full_automatic")
        terms = [("full_automatic", spread), ("pain", self.state.fighters[who].pain), *modifiers]
        return rolls.against(self.tables.odds, self.sheets[who].combat_skill, terms)

    def vigilance(self, who: int) -> Test:
        return rolls.against(self.tables.odds, self.sheets[who].vigilance)

    def chance(self, who: int, do: str, target: int | None) -> float | None:
        """Of the fighter's own test, and for a shot also of first spotting a target in cover."""
        fighters = self.state.fighters
        if do in BLOWS:
            return self.melee_test(who, "attack", do == "special_attack").chance
        if do in DEFENCES:
            special = any(fighters[foe].declared == "special_attack" for foe in self.attackers(who)[:1])
            return self.melee_test(who, do, special).chance
        if do in SHOTS and target is not None:
            spotted = self.vigilance(who).chance if "in_cover" in fighters[target].situations else 1
            return spotted * self.shot_test(who, do).chance
        return None

    def order_of_actions(self, umpire: Umpire) -> list[int]:
        """P3 and P9: those who race to fire share out the turns that their Dexterity gives them."""
        fighters = self.state.fighters
        acting = [n for n, one in enumerate(fighters) if one.declared not in ("", *DEFENCES) and self.able(n)]
        if len(acting) < 2:
            return acting
        shooting = [who for who in acting if fighters[who].declared in SHOTS]
        racing = {n for who in shooting for foe in fighters[who].targets if foe in shooting for n in (who, foe)}
        order: list[int] = []
        for tied in rolls.tied_groups({who: (-self.sheets[who].dexterity,) for who in acting}):
            order += tied if racing.issuperset(tied) else rolls.by_lot(umpire, tied)
        results: dict[int, tuple[int, ...]] = {
            who: (*rolls.race(umpire, self.vigilance(who), who), -self.sheets[who].dexterity) for who in sorted(racing)
        }
        quickest = (who for tied in rolls.tied_groups(results) for who in rolls.by_lot(umpire, tied))
        order = [next(quickest) if who in racing else who for who in order]
        umpire.say("acts_first", order[0])
        return order

    def act(self, umpire: Umpire, who: int) -> None:
        me = self.state.fighters[who]
        if me.declared in BLOWS:
            self._exchange(umpire, who, me.targets[0], me.declared == "special_attack")
        elif me.declared in SHOTS:
            self._shoot(umpire, who, me.declared, [foe for foe in me.targets if self.able(foe)])
        elif me.declared == "reload":
            me.reloading -= 1
            umpire.say("reloads", who, passes=me.reloading)
        else:
            me.situations = [name for name in me.situations if name != "prone"]
            umpire.say("stands_up", who)

    def _exchange(self, umpire: Umpire, who: int, foe: int, special: bool) -> None:
        other = self.state.fighters[foe]
        way = "parry" if "surprised" in other.situations else other.defence
        test = self.melee_test(who, "attack", special, umpire.modifier())
        umpire.say("attacks", who, foe)
        attack = rolls.roll(umpire, test, "special_attack" if special else "attack", who)
        outcome = outcome_of(attack, rolls.roll(umpire, self.melee_test(foe, way, special), way, foe), way == "dodge")
        if outcome in ("full_damage", "parried"):
            umpire.say(outcome)
            weapon = getattr(self.tables, self.sheets[who].weapon)
            self.bodies[foe].take_a_hit(umpire, weapon, who, outcome == "parried")
        elif outcome != "no_damage" and self._wins_advantage(umpire, foe, who, outcome):
            mine = self.state.fighters[who].turned
            mine[:] = [n for n in mine if n != foe]
            other.turned.append(who)
            umpire.say("takes_advantage", foe, who)
        else:
            umpire.say("no_damage")

    def _wins_advantage(self, umpire: Umpire, who: int, over: int, outcome: Outcome) -> bool:
        if self.holds_advantage(who, over):
            return False
        test = rolls.against(self.tables.odds, self.sheets[who].confrontation)
        return outcome == "advantage_passes" or rolls.passes(umpire, test, "confrontation", who)

    def _shoot(self, umpire: Umpire, who: int, do: str, targets: list[int]) -> None:
        missile, test = self.sheets[who].missile_weapon, self.shot_test(who, do, umpire.modifier())
        weapon: Weapon = self.tables.bow if missile == "bow" else self.tables.firearm
        for foe in targets:
            umpire.say("aims_at", who, foe)
            hidden = "in_cover" in self.state.fighters[foe].situations
            if hidden and not rolls.passes(umpire, self.vigilance(who), "vigilance", who):
                umpire.say("cannot_see", who, foe)
                continue
            if missile == "arquebus":
                self.state.fighters[who].reloading = self.tables.fighting.reload_passes
            if rolls.passes(umpire, test, do, who):
                self.bodies[foe].take_a_hit(umpire, burst_of(weapon) if do == "burst" else weapon, who)
