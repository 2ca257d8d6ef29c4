"""What a page says of the fight and of each fighter."""

from ..umpire import Line, Term, line
from .melee import Melee
from .numbers import FREE_RAISES_PER_AIM
from .sheets import Sheet
from .tables import Tables
from .wounds import BANDS, band, out_at


def headline(melee: Melee) -> Line:
    now = melee.state
    if melee.over():
        return line("over")
    if melee.at_stake():
        return line("at_stake", now.struck)
    return line("to_act", now.waiting[0], round=now.round) if now.round else line("before_initiative")


def health(tables: Tables, sheet: Sheet, who: int, wounds: int, void: int) -> list[Line]:
    name = Term(BANDS[band(tables, sheet, wounds)])
    return [
        line("wounds_now", who, wounds=wounds, most=out_at(tables, sheet), band=name),
        line("void_now", who, void=void),
    ]


def status(melee: Melee, who: int) -> list[Line]:
    one, sheet = melee.state.fighters[who], melee.sheets[who]
    banked = FREE_RAISES_PER_AIM * one.aims + one.feint
    lines = health(melee.tables, sheet, who, one.wounds, one.void)
    lines.append(line("armour_tn", who, target=melee.armour_tn(who)))
    lines.append(line("move_now", who, metres=sheet.water + melee.tables.targets.move_over_water))
    if melee.state.round:
        lines.append(line("initiative_now", who, initiative=one.initiative))
    lines += [line(flag) for flag in ("surprised", "prone", "disarmed", "yielded") if getattr(one, flag)]
    if one.stance != "attack":
        lines.append(line(f"in_{one.stance}"))
    if banked:
        lines.append(line("banked", who, raises=banked))
    if one.held_by is not None:
        lines.append(line("held", who, one.held_by))
    return lines
