"""What a page says of the fight and of each fighter."""

from ..umpire import Line, Term, line
from .combat import Combat
from .numbers import MOST_ADVANTAGES_SHOWN
from .wounds import DEAD


def headline(combat: Combat) -> Line:
    stage, who = combat.awaited()
    return line(f"to_{stage}", who, number=combat.state.pass_number)


def status(combat: Combat, who: int) -> list[Line]:
    now = combat.state
    one, body = now.fighters[who], combat.bodies[who]
    lines = [line("health_now", who, **body.track())]
    lines += [line("open_wound" if one.crosses else "not_stable")] * body.in_danger
    lines += [line("stabilised")] * (one.stabilised and body.state < DEAD)
    lines += [line("yielded")] * one.yielded + [line("being_treated")] * (one.treated_at is not None)
    if now.over or not combat.able(who):
        return lines
    lines += [line(name) for name in one.situations]
    lines += [line("pain_now", who, pain=one.pain)] * bool(one.pain)
    lines += [line("reloading_now", who, passes=one.reloading)] * bool(one.reloading)
    if now.precedence:
        bested = [foe for foe in combat.foes(who) if combat.holds_advantage(who, foe)]
        lines += [line("advantage_over", who, foe) for foe in bested[:MOST_ADVANTAGES_SHOWN]]
    return lines + [line("declared_now", who, what=Term(one.declared))] * bool(one.declared)
