"""F44 to F47: poisons, drink and medicines."""

import math
from typing import Literal

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Term, Umpire
from . import dice, numbers
from .dice import Check
from .numbers import EFFECT_A_POINT, HOUR, MINUTE, TOKI
from .sheets import DRINK_DULLS, DRINKS, Dose, Level, Poison, Score, Sheet, SubstanceKey
from .tables import Tables

MEDICINES = ("healing_salve", "healing_herbs")


def expose(umpire: Umpire, tables: Tables, constitution: int, key: SubstanceKey, who: int | None = None) -> Dose:
    """F44."""
    listed = numbers.SUBSTANCES[key]
    difficulty = numbers.RESISTING_DIFFICULTIES[listed.route]
    resisted = Check(tables, "resisting", [("constitution", constitution)], difficulty, who).passed(umpire)
    umpire.say("dose_halved" if resisted else "dose_taken", what=Term(key))
    return Dose(substance=key, damage_class=listed.dice, resisted=resisted)


def schedule(tables: Tables, dose: Dose) -> range:
    """The seconds at which it is rolled. A quickened dose has as many rolls, closer together."""
    listed, house = numbers.SUBSTANCES[dose.substance], tables.sundries
    if not listed.duration:
        return range(0)
    interval = listed.interval or MINUTE * (house.fugu_minutes if dose.substance == "fugu" else house.han_myo_minutes)
    rolls = max(listed.duration // interval, 1)
    if dose.quickened:
        interval = max(step for step in numbers.INTERVAL_STEPS if step < interval)
    return range(interval, interval * rolls + 1, interval)


def seconds_left(tables: Tables, dose: Dose) -> int:
    return max(max(schedule(tables, dose), default=0) - dose.seconds_run, 0)


def _sleep(sheet: Sheet) -> int:
    return max(numbers.SLEEP_TOKI_BASE - sheet.constitution, numbers.LEAST_SLEEP_TOKI) * TOKI


def _hurt(sheet: Sheet, hits: int = 0, stun: int = 0) -> Sheet:
    return sheet.but(
        hits_lost=min(sheet.hits_lost + hits, numbers.MOST_POINTS),
        stun_lost=min(sheet.stun_lost + stun, numbers.MOST_POINTS),
    )


def _act(umpire: Umpire, tables: Tables, sheet: Sheet, before: Dose, after: Dose) -> Sheet:
    """One interval's roll."""
    listed = numbers.SUBSTANCES[after.substance]
    most = tables.vitals(sheet)
    more = after.effect - before.effect
    if listed.attacks == "hits":
        sheet = _hurt(sheet, hits=more)
    elif listed.attacks == "nerves":
        points_left = max(getattr(sheet, name) - getattr(sheet.drained, name) for name in listed.drains)
        paralyses_at = (before.effect // EFFECT_A_POINT + points_left) * EFFECT_A_POINT
        sheet = _hurt(sheet, hits=max(after.effect - max(before.effect, paralyses_at), 0))
    elif listed.attacks == "stun":
        sheet = _hurt(sheet, stun=more)
    elif listed.attacks == "mind" and after.effect > (bears := sheet.will + most.resistance):
        if before.effect <= bears:
            umpire.say("hallucinates")
        sheet = _hurt(sheet, hits=after.effect - max(before.effect, bears))
    points = after.effect // EFFECT_A_POINT - before.effect // EFFECT_A_POINT
    was_paralysed = sheet.paralysed
    drained = {name: min(getattr(sheet.drained, name) + points, getattr(sheet, name)) for name in listed.drains}
    sheet = sheet.but(drained=sheet.drained.but(**drained))
    if sheet.paralysed and not was_paralysed:
        umpire.say("is_paralysed")
    return sheet


def _overcome(tables: Tables, sheet: Sheet, dose: Dose) -> bool:
    if dose.substance in DRINKS:
        return not all(sheet.current(name) for name in DRINK_DULLS)
    return dose.substance == "sleeping_powder" and sheet.stun_lost >= tables.vitals(sheet).stun


def run_course(umpire: Umpire, tables: Tables, sheet: Sheet, seconds: int) -> Sheet:
    """Every roll that falls due in this time, in order, until he dies."""
    doses, wakes_at = list(sheet.doses), sheet.sleep_minutes * MINUTE
    due = []
    for n, dose in enumerate(doses):
        for since_taken in schedule(tables, dose):
            from_now = since_taken - dose.seconds_run
            if 0 < from_now <= seconds:
                due.append((from_now, n))
    for at, n in sorted(due):
        before = doses[n]
        total = before.running_total + dice.six_sided(umpire, before.damage_class, before.substance)
        doses[n] = before.but(running_total=min(total, numbers.MOST_POINTS))
        sheet = _act(umpire, tables, sheet.but(doses=tuple(doses)), before, doses[n])
        if at >= wakes_at and _overcome(tables, sheet, doses[n]):
            wakes_at = at + _sleep(sheet)
            umpire.say("falls_asleep", hours=_sleep(sheet) // HOUR)
        if tables.hits_left(sheet) <= sheet.dead_at:
            return sheet.but(dead=True, doses=())
    sheet = sheet.but(sleep_minutes=math.ceil(max(wakes_at - seconds, 0) / MINUTE))
    return _wear_off(umpire, tables, sheet, seconds)


def _wear_off(umpire: Umpire, tables: Tables, sheet: Sheet, seconds: int) -> Sheet:
    kept = []
    for dose in sheet.doses:
        lasts = max(schedule(tables, dose), default=numbers.STIMULANT_LASTS)
        if dose.substance in DRINKS:
            lasts += _sleep(sheet)
        if dose.substance in MEDICINES:
            kept.append(dose)
        elif dose.seconds_run + seconds < lasts:
            kept.append(dose.but(seconds_run=dose.seconds_run + seconds))
        else:
            umpire.say("wears_off", what=Term(dose.substance))
            if dose.substance == "stimulant":
                crash = dose.felt(dice.six_sided(umpire, numbers.STIMULANT_CRASH_DICE, "stimulant"))
                sheet = _hurt(sheet, crash // numbers.STUN_A_HIT, crash)
    return sheet.but(doses=tuple(kept))


def take_dose(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    substance: SubstanceKey = "wolfsbane",
    own_damage_class: Score | None = None,
    quickened: Flag = False,
) -> Sheet:
    """F44 and F45. A stimulant acts at once, and the rest as time passes."""
    most = numbers.MOST_DOSES_OF.get(substance, numbers.MOST_DOSES)
    if len(sheet.doses) >= numbers.MOST_DOSES or sum(dose.substance == substance for dose in sheet.doses) >= most:
        raise Barred("too_many_doses")
    dose = expose(umpire, tables, sheet.current("constitution"), substance)
    dose = dose.but(damage_class=own_damage_class or dose.damage_class, quickened=quickened)
    if substance == "stimulant":
        dose = dose.but(running_total=dice.six_sided(umpire, dose.damage_class, substance))
    return sheet.but(doses=(*sheet.doses, dose))


def treat_poison(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    poison: Poison | None = None,
    remedy: Literal["physician", "herbalist", "chemistry", "antidote"] = "physician",
    characteristic: Score = 4,
    skill: Level = 2,
) -> Sheet:
    """F45 and F46: one success names the poison, and a second finds what halts it."""
    active = [dose.substance for dose in sheet.doses if seconds_left(tables, dose) and dose.substance not in DRINKS]
    key = poison or (active[0] if active else None)
    if key is None or key not in active:
        raise Barred("not_poisoned")
    if remedy != "antidote":
        difficulty = numbers.DIAGNOSIS_DIFFICULTIES[remedy]
        check = Check(tables, remedy, [("characteristic", characteristic), ("skill", skill)], difficulty)
        if diagnosed := check.passed(umpire):
            umpire.say("diagnosed", what=Term(key))
        if not (diagnosed and check.passed(umpire)):
            umpire.say("no_cure")
            return sheet
    umpire.say("halted", what=Term(key))
    return sheet.but(doses=tuple(dose for dose in sheet.doses if dose.substance != key))


class Brew(Value):
    chance: float
    doses_made: int
    quickened: bool
    maker_poisoned: bool


def brewing(
    umpire: Umpire,
    tables: Tables,
    product: Literal["poison", "medicine"] = "poison",
    characteristic: Score = 4,
    skill: Level = 2,
    on_a_critical: Literal["two_doses", "faster_dose"] = "two_doses",
) -> Brew:
    """F47."""
    terms = [("characteristic", characteristic), ("skill", skill)]
    check = Check(tables, "chemistry" if product == "poison" else "herbalist", terms, numbers.BREWING_DIFFICULTY)
    made = check.make(umpire)
    luck = dice.critical(tables, sum(made.faces))
    doses = numbers.CRITICAL_DOSES if luck > 0 and on_a_critical == "two_doses" else 1
    return Brew(
        chance=check.chance(),
        doses_made=doses if made.success else 0,
        quickened=luck > 0 and on_a_critical == "faster_dose",
        maker_poisoned=luck < 0 and product == "poison",
    )


class Recognition(Value):
    success: bool
    chance: float


def spot_mushroom(
    umpire: Umpire,
    tables: Tables,
    lore: Literal["survival", "local_expert", "cooking"] = "survival",
    intelligence: Score = 4,
    skill: Level = 2,
) -> Recognition:
    """F45."""
    difficulty = numbers.MUSHROOM_DIFFICULTIES[lore]
    check = Check(tables, lore, [("intelligence", intelligence), ("skill", skill)], difficulty)
    return Recognition(success=check.passed(umpire), chance=check.chance())


ALL = (take_dose, treat_poison, brewing, spot_mushroom)
