"""What a page says of the battle, of each army and of each character."""

from ..roll_and_keep import cards
from ..umpire import Line, Term, line
from .field import Field


def headline(field: Field) -> Line:
    now = field.state
    if now.phase == "over":
        return line("battle_over", turn=now.turn)
    if now.phase == "positions":
        return line("to_take_positions", turn=now.turn + 1)
    if not (waiting := field.waiting()):
        return line("to_reckon", turn=now.turn)
    stage = field.stage(waiting[0])
    if stage == "due":
        return line("to_roll_fates", turn=now.turn)
    return line("at_stake", waiting[0]) if stage == "at_stake" else line(f"now_{stage}", waiting[0], turn=now.turn)


def health(field: Field, who: int) -> list[Line]:
    one = field.state.fighters[who]
    return cards.health(field.tables, field.sheets[who], who, one.wounds, one.void)


def place(field: Field, who: int) -> list[Line]:
    one, leader, stage = field.state.fighters[who], field.leader(who), field.stage(who)
    lines = [line(one.position)]
    if field.general(field.sides[who]) == who:
        lines.append(line("in_command"))
    if leader is not None:
        lines.append(line("goes_with", who, leader))
    if stage == "offered":
        lines.append(line("opportunity"))
    elif stage == "accepted":
        lines.append(line(field.deed(who).deed))
    return lines


def renown(field: Field, who: int) -> list[Line]:
    one = field.state.fighters[who]
    counts = {name: getattr(one, name) for name in ("glory", "status", "pending_status", "refusals", "free_raises")}
    return [line("count_now", who, what=Term(name), count=n) for name, n in counts.items() if n or name == "glory"]


def army(field: Field, side: int) -> list[Line]:
    one, men, over = field.state.armies[side], field.hosts[side].men, field.state.phase == "over"
    lines = [
        line("cohesion_now", cohesion=one.cohesion, most=field.tables.cohesion_table.starting_cohesion),
        line("men_now", left=men - field.men_lost(side), men=men, percent=field.percent_lost(side)),
    ]
    if over:
        if not field.beaten(side):
            return lines
        if one.destroyed:
            lines.append(line("is_destroyed"))
        elif one.conceded:
            lines.append(line("has_conceded"))
        else:
            lines.append(line("is_broken"))
        return lines
    if one.standing:
        lines.append(line(one.standing))
    lines.append(line("commanded_by", field.general(side)))
    if bonus := field.deeds_bonus(side):
        lines.append(line("deeds_now", bonus=bonus))
    if one.refusal_penalty:
        lines.append(line("refusals_now", penalty=one.refusal_penalty))
    return lines
