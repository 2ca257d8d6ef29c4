"""A few short lines on a character, for the head of his sheet and for his card in a fight."""

from ..umpire import Line, Term, line
from .scene import Scene
from .sheets import Sheet
from .state import GUARDS
from .tables import Tables


def in_brief(sheet: Sheet, tables: Tables) -> list[Line]:
    most, hits, stun = tables.vitals(sheet), tables.hits_left(sheet), tables.stun_left(sheet)
    return [
        line("hits_now", hits=hits, most_hits=most.hits, stun=stun, most_stun=most.stun),
        line("derived_now", **most._asdict()),
        line("ki_now", count=sheet.ki),
    ]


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
    locks = {"held": me.held_by, "pinned": me.pinned_with}
    return lines + [line(code, who, other) for code, other in locks.items() if other is not None]
