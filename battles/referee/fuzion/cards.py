"""A fighter's card during the fight, and his sheet after it."""

from ..umpire import Line, Term, line
from . import numbers
from .scene import Scene
from .sheets import Sheet
from .state import GUARDS


def status(scene: Scene, who: int) -> list[Line]:
    me, most, sheet = scene.men[who], scene.vitals[who], scene.sheets[who]
    lines = [line("hits_now", who, hits=me.hits, most_hits=most.hits, stun=me.stun, most_stun=most.stun)]
    lines += [line("injury_now", location=Term(i.location), harm=Term(i.harm)) for i in (*sheet.injuries, *me.injuries)]
    if me.dead:
        return [*lines, line("dead")]
    lines += [line("defence_now", who, defence=scene.defence(who), endurance=me.endurance)]
    lines += [line("distance_now", who, metres=me.distance)]
    flags = {
        "dying": scene.bleeding(who),
        "stabilised": me.stabilised and me.hits <= 0,
        "unconscious": not scene.able(who) and not me.yielded,
        "stunned": scene.stunned(who),
        "yielded": me.yielded,
        "prone": me.prone,
        "mounted": me.mounted,
        "surprised": me.surprised,
        "poisoned": bool(me.doses),
        "cracked_barrel": me.crack_known,
        f"weapon_{me.weapon}": me.weapon != "ready" and sheet.weapon is not None,
        f"do_{me.guard}": me.guard in GUARDS,
    }
    lines += [line(code) for code, holds in flags.items() if holds]
    counts = {
        "impaired_now": scene.impairment(who),
        "cover_now": me.cover,
        "ki_now": me.ki,
        "karma_now": me.good_karma,
        "aims_now": me.aims,
        "ammunition_now": me.ammunition,
        "loading_now": me.loading,
    }
    lines += [line(code, who, count=count) for code, count in counts.items() if count]
    lines += [line("boost_now", who, what=Term(use), count=count) for use, count in me.boosts.items()]
    lines += [line("held", who, me.held_by)] * (me.held_by is not None)
    return lines + [line("pinned", who, me.pinned_with)] * (me.pinned_with is not None)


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
