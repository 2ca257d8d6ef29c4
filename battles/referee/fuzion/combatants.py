"""From a sheet into a fight, and back."""

from . import arms, numbers
from .scene import Scene
from .sheets import Sheet
from .state import Combatant, Conditions
from .tables import Tables


def enter(sheet: Sheet, side: int, tables: Tables, conditions: Conditions) -> Combatant:
    footing = conditions.footing(side)
    hands_full = sheet.missile in arms.BOWS + arms.GUNS
    if not sheet.weapon:
        weapon = "lost"
    elif footing.sheathed or hands_full:
        weapon = "sheathed"
    else:
        weapon = "ready"
    return Combatant(
        hits=tables.hits_left(sheet),
        stun=tables.stun_left(sheet),
        endurance=tables.vitals(sheet).endurance,
        ki=sheet.ki,
        position=conditions.distance * side,
        distance=conditions.distance,
        cover=numbers.COVER_PENALTIES[footing.cover_taken],
        weapon=weapon,
        blade_coated=sheet.blade_poison is not None,
        ammunition=sheet.ammunition if sheet.missile else 0,
        mounted=footing.mounted,
        surprised=footing.surprised,
        stabilised=sheet.stabilised,
        good_karma=sheet.good_karma,
        bad_karma=sheet.bad_karma,
    )


def sheet_after(scene: Scene, who: int) -> Sheet:
    me, most, sheet = scene.men[who], scene.vitals[who], scene.sheets[who]
    return sheet.but(
        hits_lost=min(max(most.hits - me.hits, 0), numbers.MOST_POINTS),
        stun_lost=min(max(most.stun + sheet.extra_stun - me.stun, 0), numbers.MOST_POINTS),
        stabilised=me.stabilised and me.hits <= 0,
        dead=me.dead,
        injuries=(*sheet.injuries, *me.injuries)[: numbers.MOST_INJURIES],
        doses=(*sheet.doses, *me.doses),
        ki_spent=min(max(sheet.ki_spent + sheet.ki - me.ki, 0), sheet.focus_ki),
        good_karma=me.good_karma,
        bad_karma=me.bad_karma,
        blade_poison=sheet.blade_poison if me.blade_coated else None,
        ammunition=me.ammunition if sheet.missile else sheet.ammunition,
    )
