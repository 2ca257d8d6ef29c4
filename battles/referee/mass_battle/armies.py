"""What happens to the two armies: the generals' contest (M3, M6), the reckoning and the end (M15 to M17)."""

from ..roll_and_keep import pools
from ..umpire import Term, Umpire
from .field import Field
from .numbers import DEPUTIES, WINNING_LEAD
from .state import Action


def contest(field: Field, umpire: Umpire, plans: tuple[int, int]) -> None:
    """The referee's modifier and ruling are on the first general's roll: whether his army is Winning."""
    now, table = field.state, field.tables.cohesion_table
    generals = [field.general(side) for side in (0, 1)]
    both = field.command(0, plans[0]).plus(umpire.modifier()), field.command(1, plans[1])
    rolls = [pools.roll(umpire, field.tables.pools, both[side], "contest", generals[side]) for side in (0, 1)]
    lead = rolls[0].total - rolls[1].total
    rolls[0].target = rolls[1].total + WINNING_LEAD
    winner = None
    if umpire.judge(rolls[0], lead >= WINNING_LEAD):
        winner = 0
    elif -lead >= WINNING_LEAD:
        winner = 1
    now.turn, now.phase = now.turn + 1, "fates"
    umpire.say("turn_begins", turn=now.turn)
    for general, made in zip(generals, rolls, strict=True):
        umpire.say("roll_of", general, roll=made, what=Term("contest"))
    for side, army in enumerate(now.armies):
        if winner is None:
            army.standing, lost = "even", table.lost_when_even
        elif winner == side:
            army.standing, lost = "winning", 0
        else:
            crushed = rolls[winner].total - rolls[side].total >= table.crushing_lead
            army.standing = "losing"
            lost = table.lost_when_crushed if crushed else table.lost_when_losing
        army.cohesion = max(army.cohesion - lost, 0)
        army.deeds_bonus, army.refusal_penalty, army.void_on_contest = 0, 0, False
        umpire.say("army_stands", side=side, standing=Term(army.standing), cohesion=army.cohesion)
    for who, one in enumerate(now.fighters):
        one.held, one.ready = one.position, False
        one.stage = "due" if field.able(who) else "done"


def reckon(field: Field, umpire: Umpire) -> None:
    now = field.state
    now.phase = "positions"
    umpire.say("turn_ends", turn=now.turn)
    for one in now.fighters:
        one.stage, one.blow, one.free_raises, one.has_assisted = "done", 0, 0, False
    for side, army in enumerate(now.armies):
        if army.general is not None and not field.able(army.general):
            umpire.say("general_falls", army.general, DEPUTIES[side])
            army.general = None
    _end_if_beaten(field, umpire)


def concede(field: Field, umpire: Umpire, side: int) -> None:
    field.state.armies[side].conceded = True
    umpire.say("did_concede", side=side)
    _end_if_beaten(field, umpire)


def punish(field: Field, umpire: Umpire, action: Action, side: int) -> None:
    """M15 and M17. An army routed in the middle of a turn breaks at its reckoning."""
    army = field.state.armies[side]
    if action.do == "penalise":
        army.refusal_penalty = action.amount
        return umpire.say("did_penalise", side=side, amount=action.amount)
    army.cohesion, army.destroyed = 0, action.do == "destroy"
    umpire.say(f"did_{action.do}", side=side)
    if field.state.phase == "positions":
        _end_if_beaten(field, umpire)
    elif field.state.phase == "over":
        _count_the_fallen(field, umpire, side)


def _end_if_beaten(field: Field, umpire: Umpire) -> None:
    if not (field.beaten(0) or field.beaten(1)):
        return
    field.state.phase = "over"
    for side, army in enumerate(field.state.armies):
        if not army.cohesion:
            umpire.say("army_breaks", side=side)
    for side in (0, 1):
        _count_the_fallen(field, umpire, side)


def _count_the_fallen(field: Field, umpire: Umpire, side: int) -> None:
    umpire.say("army_loses", side=side, percent=field.percent_lost(side), lost=field.men_lost(side))
