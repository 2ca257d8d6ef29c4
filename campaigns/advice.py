"""What each person has to do next: a player's next step, and what needs the organiser's decision."""

import datetime
from collections.abc import Iterator
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.armies import listing
from armybuilder.armies.in_campaign.rolls import requests_of
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.values import Value
from armybuilder.wording.problems import problem_message
from battles.battle_states import BattleState, names, title_of
from battles.models import State
from battles.plans.plan_states import PlanState, plans_in
from battles.plans.wording import step_message
from battles.times import proposed_to

from .board import Board, round_name
from .models import Round
from .seasons import joining
from .war import advice as war_advice
from .war import orders


class NextStep(Value):
    code: str
    message: str
    army: UUID
    name: str
    kept_for: str
    battle: UUID | None = None
    encounter: UUID | None = None
    against: str = ""
    scenario: str = Field("", description="Its name.")
    date: datetime.date | None = None
    deadline: datetime.datetime | None = Field(None, description="For the roster, or for the orders.")
    orders_deadline: datetime.datetime | None = Field(None, description="If orders are owed besides this step.")
    starts: datetime.datetime | None = None
    table: int | None = None
    proposed_times: list[datetime.datetime] = Field([], description="By the other side.")


def _next_battle(board: Board, army_state: ArmyState) -> BattleState | None:
    own = [battle_state for battle_state in board.current_battles if battle_state.side_of(army_state.id) is not None]
    started = [battle_state for battle_state in own if battle_state.battle.state == State.STARTED]
    planned = [battle_state for battle_state in own if battle_state.battle.state == State.PLANNED]
    playable = [battle_state for battle_state in planned if not battle_state.dropped_out]
    return next(iter(started or playable or planned), None)


def _what_next(board: Board, army_state: ArmyState, battle_state: BattleState | None) -> tuple[str, str]:
    army = army_state.army
    if board.circle.ended:
        return "ended", board.ending
    if battle_state and battle_state.awaits_casualties(army_state):
        return "casualties", _("The organiser has decided the result without seeing your roster. Enter your dead.")
    if battle_state and battle_state.battle.state == State.STARTED:
        if battle_state.disputed:
            return "wait", _("The result is disputed, and the organiser will decide.")
        if army.pk in battle_state.claims:
            return "wait", _("You have entered the result. It is final when the others confirm it.")
        if battle_state.claims:
            return "result", _("A result has been entered. Confirm or dispute it, and enter your own dead.")
        plan_state = PlanState(battle_state, army_state)
        if plan_state.step:
            return plan_state.step, step_message(plan_state.step, plan_state.camp_only)
        return "result", _("Fight the battle, then enter its result.")
    if army.dropped_out:
        return "dropped_out", _("You have dropped out. You can come back with the same army.")
    if battle_state and battle_state.dropped_out:
        text = _("{name} has dropped out. The organiser will decide what becomes of your battle.")
        return "wait", text.format(name=names(battle_state.dropped_out))
    if army_state.verdict.dead_end:
        return "wait", _("Your roster cannot be made legal as things stand. The organiser has been asked to decide.")
    if army.returned_with:
        return "build", _("The organiser returned your roster: {comment}").format(comment=army.returned_with)
    if requests_of(army_state):
        return "build", _("Your roster waits for the organiser’s dice.")
    if army_state.verdict.errors and army.submitted:
        return "build", _("Your submitted roster is no longer legal: its limits or the rules have changed. Mend it.")
    if not battle_state and (reminder := war_advice.orders_due(board, army_state)):
        return "orders", reminder
    if army_state.verdict.errors:
        return "build", _("Make your roster legal, then submit it.")
    if not battle_state and board.open_round and army_state in board.byes_in(board.open_round):
        return "bye", _("You have a bye this round.")
    if not army.submitted:
        return "build", _("Prepare your roster for battle {number}, and submit it.").format(number=army_state.battle)
    if not battle_state:
        return "wait", _("Your roster is submitted. Wait for the next pairings.")
    if army.pk in battle_state.ready:
        return "wait", _("You are ready. The battle starts when the others are, or the organiser says so.")
    return "ready", _("Your roster is submitted. At the table, say that you are ready.")


def _awaiting_casualties(board: Board, army_state: ArmyState) -> BattleState | None:
    for battle_state in board.current_battles:
        if battle_state.awaits_casualties(army_state):
            return battle_state
    return None


def next_step(board: Board, army_state: ArmyState) -> NextStep:
    battle_state = None
    if not board.circle.ended:
        battle_state = _awaiting_casualties(board, army_state) or _next_battle(board, army_state)
    code, message = _what_next(board, army_state, battle_state)
    step = NextStep(
        code=code, message=message, army=army_state.id, name=army_state.name, kept_for=army_state.army.kept_for
    )
    if code == "orders":
        return step.but(deadline=orders.deadline_of(board))
    if code == "dropped_out":
        return step
    step = step.but(orders_deadline=war_advice.deadline_to_meet(board, army_state))
    if not battle_state:
        return step
    round_ = board.round(battle_state.battle.round)
    return step.but(
        battle=battle_state.id,
        encounter=board.encounters.get(battle_state.id),
        against=names(battle_state.opponents_of(army_state)),
        scenario=battle_state.battle.scenario.scenario.name if battle_state.battle.scenario else "",
        date=battle_state.battle.date or round_.date,
        deadline=round_.deadline if code == "build" else None,
        starts=battle_state.battle.starts,
        table=battle_state.battle.table,
        proposed_times=proposed_to(battle_state, army_state),
    )


def next_steps(board: Board) -> list[NextStep]:
    """For the viewer's army, and those that they keep."""
    return [next_step(board, army_state) for army_state in board.armies.values() if board.viewer.owns(army_state)]


class Need(Value):
    code: str
    message: str
    army: UUID | None = None
    battle: UUID | None = None
    round: UUID | None = None
    request: str | None = None
    applicant: UUID | None = None
    encounter: UUID | None = None


def _holding_plans_up(battle_state: BattleState) -> list[ArmyState]:
    """The armies that are a step behind another."""
    plan_states = plans_in(battle_state)
    if len({plan_state.status for plan_state in plan_states}) < 2:
        return []
    return [plan_state.army_state for plan_state in plan_states if plan_state.step in ("deploy", "seal")]


def _battle_needs(board: Board, battle_state: BattleState) -> Iterator[Need]:
    def need(code: str, text: str, army: ArmyState | None = None) -> Need:
        message = text.format(battle=title_of(battle_state), name=army.name if army else "")
        return Need(code=code, message=message, battle=battle_state.id, army=army.army.pk if army else None)

    if battle_state.battle.state == State.STARTED:
        if battle_state.disputed:
            yield need("decide", _("{battle}: the result is disputed."))
        elif battle_state.claims:
            yield need("decide", _("{battle}: a result waits for confirmation."))
        elif late := _holding_plans_up(battle_state):
            message = _("{battle}: waiting for the plan of {name}.")
            yield need("plans", message, late[0])
        if encounter := board.encounters.get(battle_state.id):
            text = _("{battle}: an encounter waits to be played out and accepted.")
            yield need("referee", text).but(encounter=encounter)
    elif battle_state.battle.state == State.FINISHED:
        for army_state in filter(battle_state.awaits_casualties, battle_state.armies):
            text = _("{battle}: the player of {name} has yet to enter the dead, and can until its next battle starts.")
            yield need("casualties", text, army_state)
    elif battle_state.battle.state == State.PLANNED:
        round_ = board.round(battle_state.battle.round)
        for army_state in battle_state.dropped_out:
            yield need("forfeit", _("{battle}: {name} has dropped out."), army_state).but(round=round_.pk)
        if battle_state.dropped_out:
            return
        deadline = round_.deadline
        for army_state in battle_state.armies:
            if deadline and deadline < timezone.now() and not (army_state.army.submitted or army_state.in_battle):
                yield need("late", _("{name} has missed the deadline for rosters."), army_state)
        if all(army_state.army.submitted and not army_state.verdict.errors for army_state in battle_state.armies):
            yield need("start", _("{battle}: ready to start."))


def _dead_end(board: Board, army_state: ArmyState) -> Need:
    """C11: only an organiser who sees the draft is told why."""
    sentences = [_("{name} cannot be made legal by its player.").format(name=army_state.name)]
    if board.viewer.sees_draft(army_state):
        sentences.append(_("Even in its cheapest roster:"))
        sentences += [problem_message(problem, board.rules.rules) for problem in army_state.unmendable]
    return Need(code="dead_end", message=" ".join(sentences), army=army_state.id)


def _unpaired(board: Board, round_: Round) -> Iterator[Need]:
    """Whoever joined, came back or lost an opponent after the round was paired, until that round is over."""
    under_way = any(battle_state.battle.state != State.FINISHED for battle_state in board.battles_in(round_))
    unpaired = board.unpaired_in(round_)
    if under_way and unpaired:
        listed = ", ".join(army_state.name for army_state in unpaired)
        message = _("{round}: no battle and no bye for {names}.").format(round=round_name(round_), names=listed)
        army = unpaired[0].id if len(unpaired) == 1 else None
        yield Need(code="unpaired", message=message, round=round_.pk, army=army)


def _war_needs(board: Board) -> Iterator[Need]:
    if not board.war.holdings.holders and not board.war.deal_is_fixed:
        yield Need(code="deal", message=_("When everyone has joined, deal the homes."))
        return
    for army_state in war_advice.homeless(board):
        message = _("{name} has no home on the map.").format(name=army_state.name)
        yield Need(code="home", message=message, army=army_state.id)
    for battle_id, cause in war_advice.lapsing_claims(board):
        yield Need(code="claims", message=_("A claim would lapse: {cause}").format(cause=cause), battle=battle_id)
    if message := war_advice.orders_given(board):
        yield Need(code="orders" if war_advice.without_orders(board) else "orders_given", message=message)


def needs(board: Board) -> Iterator[Need]:
    if not board.in_charge:
        return
    listing.prepare_verdicts(board.active)
    listing.read_seals(army_state for army_state in board.active if army_state.army.roll_requests)
    listing.read_seals(army_state for army_state in board.active if army_state.verdict.dead_end)
    for army_state in board.active:
        if army_state.verdict.dead_end:
            yield _dead_end(board, army_state)
        elif army_state.army.submitted and army_state.verdict.errors:
            text = _("The submitted roster of {name} is no longer legal. Its player has been asked to mend it.")
            yield Need(code="illegal", message=text.format(name=army_state.name), army=army_state.id)
        for request in requests_of(army_state):
            text = (
                _("{name} asks for the favour’s re-roll.") if request.characteristic else _("{name} asks for a roll.")
            )
            yield Need(code="roll", message=text.format(name=army_state.name), army=army_state.id, request=request.id)
    for battle_state in board.current_battles:
        yield from _battle_needs(board, battle_state)
    for applicant in joining.applicants_of(board, joining.ASKED) if board.campaign.public_token else ():
        message = " ".join([_("{name} asks to join.").format(name=applicant.name), applicant.message])
        yield Need(code="applicant", message=message.strip(), applicant=applicant.id)
    if board.campaign.previous_id and not board.rounds and (invited := joining.applicants_of(board, joining.INVITED)):
        message = _("Invited, and yet to answer: {names}.").format(names=", ".join(one.name for one in invited))
        yield Need(code="invited", message=message)
    for army_state in board.active if board.has_teams else ():
        # Once it has fought, it is taken to stand alone on purpose.
        if not army_state.army.team_id and not army_state.sealed:
            yield Need(code="team", message=_("{name} is in no team.").format(name=army_state.name), army=army_state.id)
    if board.on_the_map:
        yield from _war_needs(board)
    if board.rounds:
        yield from _unpaired(board, board.rounds[-1])
    if proposed := next((round_ for round_ in board.rounds if not round_.published), None):
        message = _("{round} is not published yet.").format(round=round_name(proposed))
        yield Need(code="publish", message=message, round=proposed.pk)
    elif len(board.active) < 2:
        yield Need(code="invite", message=_("Invite the players with a link or a QR code."))
    elif not board.rounds:
        yield Need(code="pair", message=_("When everyone has joined, pair the first round."))
    elif (latest := board.open_round) and not (board.battles_in(latest) or board.byes_in(latest)):
        message = _("{round} has no battles yet.").format(round=round_name(latest))
        yield Need(code="plan", message=message, round=latest.pk)
    elif board.no_battle_waits:
        yield Need(code="pair", message=_("No battle is waiting. Pair the next round, or end the campaign."))
