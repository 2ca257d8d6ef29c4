"""F27, F28, F46, F48 to F50 and F64: what time and care do to wounds."""

import math
from typing import Annotated

from pydantic import Field

from armybuilder.rules.values import Flag, Value

from ..umpire import Barred, Term, Umpire
from . import dice, numbers, poisons
from .dice import Check
from .numbers import DAY, HOUR, MINUTE, PHASE, ROUND
from .poisons import MEDICINES
from .sheets import DRINKS, Amount, Drained, Injury, Level, Score, Sheet, Small
from .tables import Tables

Days = Annotated[int, Field(strict=True, ge=0, le=3650)]


def seconds_a_recovery(tables: Tables, stun: int) -> int:
    """F64."""
    table = tables.waking
    paces = ((table.each_phase_to, PHASE), (table.each_round_to, ROUND), (table.each_minute_to, MINUTE))
    return next((seconds for depth, seconds in paces if stun >= -depth), HOUR)


def _rate(tables: Tables, recovery: int, cared_for: bool) -> int:
    return recovery if cared_for else int(recovery * tables.sundries.healing_without_care)


def pass_days(
    umpire: Umpire,
    tables: Tables,
    sheet: Sheet,
    days: Days = 1,
    hours: Small = 0,
    minutes: Amount = 0,
    cared_for: Flag = True,
) -> Sheet:
    """Bleeding comes first, then poison, and healing in whatever time the poison leaves."""
    if sheet.dead:
        umpire.say("stays_dead")
        return sheet
    most, seconds = tables.vitals(sheet), days * DAY + hours * HOUR + minutes * MINUTE
    active = [dose for dose in sheet.doses if dose.substance not in DRINKS]
    sick = max((poisons.seconds_left(tables, dose) for dose in active), default=0)
    drowsy = max((poisons.seconds_left(tables, d) for d in active if d.substance == "sleeping_powder"), default=0)
    after_poison = max(seconds - sick, 0)
    sheet = _bleed(tables, sheet, seconds)
    if not sheet.dead:
        was_dying = tables.hits_left(sheet) <= 0
        sheet = poisons.run_course(umpire, tables, sheet, seconds)
        if not was_dying and not sheet.dead:
            sheet = _bleed(tables, sheet.but(stabilised=False), after_poison)
    if sheet.dead:
        umpire.say("has_died")
        return sheet
    sheet = _mend(umpire, tables, _catch_breath(tables, sheet, seconds - drowsy), after_poison, cared_for)
    hits, stun = tables.hits_left(sheet), tables.stun_left(sheet)
    umpire.say("time_passes", hits=hits, most_hits=most.hits, stun=stun, most_stun=most.stun)
    return sheet.but(stabilised=sheet.stabilised and hits <= 0)


def _bleed(tables: Tables, sheet: Sheet, seconds: int) -> Sheet:
    """F28."""
    hits = tables.hits_left(sheet)
    bled = 0 if hits > 0 or sheet.stabilised else seconds // ROUND * numbers.HITS_BLED_A_ROUND
    lost = min(bled, max(hits - sheet.dead_at, 0))
    return sheet.but(hits_lost=sheet.hits_lost + lost, dead=hits - lost <= sheet.dead_at)


def _catch_breath(tables: Tables, sheet: Sheet, seconds: int) -> Sheet:
    """F48."""
    most, lost = tables.vitals(sheet), sheet.stun_lost
    while lost > 0 and (seconds := seconds - seconds_a_recovery(tables, most.stun - lost)) >= 0:
        lost -= most.recovery
    return sheet.but(stun_lost=max(lost, 0))


def _ailing(sheet: Sheet) -> bool:
    waiting = any(i.harm == "crushed" for i in sheet.injuries) or any(d.substance in MEDICINES for d in sheet.doses)
    return waiting or sheet.hits_lost > 0 or sheet.drained != Drained()


def _mend(umpire: Umpire, tables: Tables, sheet: Sheet, seconds: int, cared_for: bool) -> Sheet:
    """F49."""
    period = numbers.PERIOD_DAYS[tables.campaign_level] * DAY // MINUTE
    periods, rested = divmod(sheet.minutes_rested + seconds // MINUTE, period)
    rate = _rate(tables, tables.vitals(sheet).recovery, cared_for)
    for _ in range(periods):
        if not _ailing(sheet):
            break
        sheet = _one_period(umpire, tables, sheet, rate)
    return sheet.but(minutes_rested=rested) if _ailing(sheet) else sheet.but(minutes_rested=0, recovery_gathered=0)


def _one_period(umpire: Umpire, tables: Tables, sheet: Sheet, rate: int) -> Sheet:
    medicines = [dose for dose in sheet.doses if dose.substance in MEDICINES]
    extra = sum(dose.felt(dice.six_sided(umpire, dose.damage_class, dose.substance)) for dose in medicines)
    if healed := min(rate + extra, sheet.hits_lost):
        umpire.say("heals", hits=healed)
    points, gathered = divmod(sheet.recovery_gathered + rate, numbers.RECOVERY_A_POINT)
    injuries = (_knit(umpire, tables, sheet, injury, rate) for injury in sheet.injuries)
    return sheet.but(
        hits_lost=sheet.hits_lost - healed,
        drained=Drained(**{name: max(lost - points, 0) for name, lost in sheet.drained}),
        recovery_gathered=gathered,
        doses=tuple(dose for dose in sheet.doses if dose not in medicines),
        injuries=tuple(injury for injury in injuries if injury),
    )


def _knit(umpire: Umpire, tables: Tables, sheet: Sheet, injury: Injury, rate: int) -> Injury | None:
    """F27."""
    if injury.harm != "crushed":
        return injury
    # Rounding down must not stop it from healing at all.
    mended = max(int(rate * numbers.CRUSHED_HEALING_SHARE), min(rate, 1))
    if (left := injury.hits_to_mend - mended) > 0:
        return injury.but(hits_to_mend=left)
    terms = [("constitution", sheet.current("constitution"))]
    whole = Check(tables, "constitution", terms, numbers.LIMB_MENDING_DIFFICULTY).passed(umpire)
    umpire.say("limb_mends" if whole else "limb_stays_useless", location=Term(injury.location))
    return None if whole else injury.but(harm="crippled", hits_to_mend=0)


def stabilising_difficulty(hits: int) -> int:
    """F50."""
    return -hits * numbers.STABILISING_DIFFICULTY_PER_HIT


def stabilise(umpire: Umpire, tables: Tables, sheet: Sheet, technique: Score = 4, physician: Level = 2) -> Sheet:
    """F50. A failed try costs a round's bleeding."""
    hits = tables.hits_left(sheet)
    if hits > 0 or sheet.stabilised or sheet.dead:
        raise Barred("not_dying")
    terms = [("technique", technique), ("physician", physician)]
    if Check(tables, "physician", terms, stabilising_difficulty(hits)).passed(umpire):
        umpire.say("bleeding_stops")
        return sheet.but(stabilised=True)
    sheet = _bleed(tables, sheet, ROUND)
    umpire.say("has_died" if sheet.dead else "bleeding_goes_on")
    return sheet


class Convalescence(Value):
    periods: int | None
    days: int | None


def healing_time(tables: Tables, hits_lost: Amount = 10, recovery: Small = 8, cared_for: Flag = True) -> Convalescence:
    """F49."""
    if not (rate := _rate(tables, recovery, cared_for)):
        return Convalescence(periods=None, days=None)
    periods = math.ceil(hits_lost / rate)
    return Convalescence(periods=periods, days=periods * numbers.PERIOD_DAYS[tables.campaign_level])


ALL = (pass_days, stabilise, healing_time)
