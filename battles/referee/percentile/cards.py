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
    if body.in_danger:
        lines.append(line("open_wound" if one.crosses else "not_stable"))
    if one.stabilised and body.state < DEAD:
        lines.append(line("stabilised"))
    if one.yielded:
        lines.append(line("yielded"))
    if one.treated_at is not None:
        lines.append(line("being_treated"))
    if now.over or not combat.able(who):
        return lines
    lines += [line(name) for name in one.situations]
    if one.pain:
        lines.append(line("pain_now", who, pain=one.pain))
    if one.reloading:
        lines.append(line("reloading_now", who, passes=one.reloading))
    if now.precedence:
        bested = [foe for foe in combat.foes(who) if combat.holds_advantage(who, foe)]
        lines += [line("advantage_over", who, foe) for foe in bested[:MOST_ADVANTAGES_SHOWN]]
    if one.declared:
        lines.append(line("declared_now", who, what=Term(one.declared)))
    return lines
