"""P13 to P20 and P22 to P24: one character's wounds, in a fight or out of it."""

from dataclasses import dataclass, fields
from math import ceil
from typing import Any

from ..umpire import Term, Umpire
from . import numbers, rolls
from .rolls import Modifiers, Test, tell
from .sheets import Sheet
from .tables import Tables, Weapon, WoundKind

STATES = ("unhurt", "lightly_wounded", "badly_wounded", "down", "mortally_wounded", "dead")
UNHURT, LIGHT, BAD, DOWN, MORTAL, DEAD = range(len(STATES))


@dataclass
class Wounds:
    """Named as on the sheet."""

    strokes: int = 0
    crosses: int = 0
    stabilised: bool = False
    first_aid_failed: bool = False


def wounds_on(record: Sheet | Wounds) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(Wounds)}


class Body:
    """A sheet with its wounds as they stand. `who` is None outside a fight."""

    def __init__(self, tables: Tables, sheet: Sheet, wounds: Wounds | None = None, who: int | None = None) -> None:
        self.tables, self.sheet, self.who = tables, sheet, who
        self.wounds = wounds or Wounds(**wounds_on(sheet))
        # P16.
        extra = numbers.EXTRA_BOXES_IF_STURDY if sheet.constitution > numbers.STURDY_ABOVE_CONSTITUTION else 0
        self.begins = [0, *(getattr(tables.track, name) + extra for name in STATES[LIGHT:])]

    @property
    def boxes(self) -> int:
        return self.wounds.strokes + self.wounds.crosses

    @property
    def state(self) -> int:
        """P17."""
        state, boxes = DEAD, self.boxes
        while boxes < self.begins[state]:
            state -= 1
        return state

    @property
    def in_danger(self) -> bool:
        """Whether P19 or P20 still runs."""
        state = self.state
        return not self.wounds.stabilised and state < DEAD and (self.wounds.crosses > 0 or state == MORTAL)

    @property
    def responds_to_first_aid(self) -> bool:
        """P23."""
        slight = 0 < self.boxes <= numbers.MOST_BOXES_FOR_FIRST_AID and self.state < DEAD
        return slight and not self.in_danger and not self.wounds.first_aid_failed

    def written_down(self) -> Sheet:
        return self.sheet.but(**wounds_on(self.wounds))

    def _summary(self) -> dict[str, Any]:
        # P17's Unhurt covers the first few boxes too, and would read as a mistake beside them.
        health = "barely_hurt" if self.state == UNHURT and self.boxes else STATES[self.state]
        return {"health": Term(health), "crosses": self.wounds.crosses, "strokes": self.wounds.strokes}

    def track(self) -> dict[str, Any]:
        return {"boxes": self.boxes, "most": self.begins[DEAD], **self._summary()}

    def resistance(self, modifiers: Modifiers = (), at_least: int = 0) -> Test:
        sheet, odds = self.sheet, self.tables.odds
        own = odds.resistance_per_constitution * sheet.constitution if sheet.resistance is None else sheet.resistance
        return rolls.against(odds, max(own, at_least), modifiers)

    def against_pain(self, modifiers: Modifiers = ()) -> Test:
        """P18."""
        earth_ka = self.sheet.earth_ka if self.tables.earth_ka_resists_pain else None
        return self.resistance(modifiers, earth_ka or 0)

    def damage_test(self, weapon: Weapon) -> Test:
        table = self.tables.damage_table
        chance = table.base_chance + table.per_severity * (weapon.severity - self.sheet.constitution)
        return rolls.against(self.tables.odds, chance)

    def take_a_hit(self, umpire: Umpire, weapon: Weapon, by: int | None, parried: bool = False) -> int:
        """P13 and P14."""
        grade = rolls.roll(umpire, self.damage_test(weapon), "damage_roll", by)
        armour: int = getattr(self.tables.damage_table, self.sheet.armour)
        parry = self.tables.fighting.parry_takes_off if parried else 0
        rolled = numbers.LEVELS_FOR_DAMAGE_ROLL[grade]
        umpire.say("levels_sum", self.who, weapon=weapon.level, rolled=rolled, parry=-parry, armour=-armour)
        levels = weapon.level + rolled - parry - armour
        if levels <= 0:
            tell(umpire, "unharmed", self.who)
            return 0
        self.wound(umpire, levels, weapon.wound_kind)
        return levels

    def wound(self, umpire: Umpire, levels: int, kind: WoundKind, code: str = "wounded") -> None:
        """P15."""
        wounds = self.wounds
        if kind == "bleeding":
            wounds.crosses = min(wounds.crosses + levels, numbers.MOST_BOXES)
        else:
            wounds.strokes = min(wounds.strokes + levels, numbers.MOST_BOXES)
        if self.reopened_by(kind):
            wounds.stabilised = False
        wounds.first_aid_failed = False
        tell(umpire, code, self.who, levels=levels, kind=Term(kind), **self._summary())

    def reopened_by(self, kind: WoundKind) -> bool:
        """Whether the wound just taken undoes stabilisation."""
        return kind == "bleeding" or self.state >= MORTAL

    def heal(self, umpire: Umpire, levels: int, crosses_too: bool = True) -> None:
        """Crosses go first."""
        wounds = self.wounds
        crosses = min(levels, wounds.crosses) if crosses_too else 0
        strokes = min(levels - crosses, wounds.strokes)
        wounds.crosses, wounds.strokes = wounds.crosses - crosses, wounds.strokes - strokes
        if not self.boxes:
            wounds.stabilised = wounds.first_aid_failed = False
        tell(umpire, "healed", self.who, levels=crosses + strokes, **self._summary())

    def endure(self, umpire: Umpire, minute: int) -> None:
        """P19, then P20."""
        if self.in_danger and self.wounds.crosses and minute % numbers.MINUTES_TO_BLEED == 0:
            self.wound(umpire, numbers.LEVELS_BLED, "bleeding", "bled")
        dying = self.in_danger and self.state == MORTAL
        if dying and not rolls.passes(umpire, self.resistance(), "survival", self.who):
            # Death is a full track, so that a sheet needs no other mark for it.
            self.wounds.crosses += self.begins[DEAD] - self.boxes
            tell(umpire, "dies", self.who)

    def staunch(self, umpire: Umpire, test: Test, healer: int | None = None) -> int | None:
        """P22: the passes until the patient is stable, if it works."""
        grade = rolls.roll(umpire, test, "first_aid", healer)
        if grade in rolls.PASSED:
            passes = ceil(self.boxes / numbers.CRITICAL_AID_DIVISOR) if grade == "critical" else self.boxes
            tell(umpire, "stable_in", self.who, passes=passes)
            return passes
        if grade == "fumble" and not rolls.passes(umpire, self.resistance(), "resistance", self.who):
            self.wound(umpire, numbers.LEVELS_FOR_FUMBLED_AID, "bleeding" if self.wounds.crosses else "shock")
        return None

    def stabilise(self, umpire: Umpire) -> None:
        self.wounds.stabilised = True
        tell(umpire, "is_stable", self.who)

    def dress(self, umpire: Umpire, test: Test, healer: int | None = None) -> int | None:
        """P23: the minutes until a level is healed, if it works."""
        if not rolls.passes(umpire, test, "first_aid", healer):
            self.wounds.first_aid_failed = True
            tell(umpire, "beyond_first_aid", self.who)
            return None
        time = umpire.plain(numbers.HEALING_MINUTES_DICE, numbers.HEALING_MINUTES_SIDES, "minutes", healer)
        tell(umpire, "heals_in", self.who, roll=time, minutes=time.total)
        return time.total
