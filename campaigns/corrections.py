"""C14 and C15: corrections and rule changes. A preview is the real thing, rolled back."""

from collections.abc import Callable
from typing import get_args
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import storage
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.in_campaign.corrections import (
    ArmyCorrection,
    CorrectDraft,
    Correction,
    CorrectLimits,
    CorrectRoll,
    CorrectSeal,
    ReopenLock,
)
from armybuilder.armies.models import RuleVersion
from armybuilder.armies.storage import ArmyState
from armybuilder.rules import limits
from armybuilder.rules.army import Rulings
from armybuilder.rules.changes import Change
from armybuilder.rules.corrections import amended, amendments
from armybuilder.rules.references import check_ruleset
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.rules.values import ZERO, Flag, Notes, Points, Positive, Value
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.problems import worded
from battles import battle_states
from battles.corrections import BattleCorrection, CancelBattle, CorrectResult

from .board import Board, as_organiser, read_board

AnyCorrection = CorrectResult | CancelBattle | CorrectRoll | CorrectDraft | CorrectSeal | CorrectLimits | ReopenLock
CORRECTIONS: dict[str, type[Correction]] = {kind.model_fields["kind"].default: kind for kind in get_args(AnyCorrection)}


class Limits(Value):
    core: Points
    reinforcement: Points


class ArmyEffect(Value):
    """Of an army that the caller may not see, only its legality."""

    army: UUID
    name: str
    was_legal: bool
    legal: bool
    locked_core_overspent: bool
    limits_were: Limits | None = None
    limits: Limits | None = None
    problems: list[str] = Field([], description="The draft's new errors.")
    conflicts: list[int] = Field([], description="Sealed rosters that would be flagged.")


class StandingEffect(Value):
    army: UUID
    name: str
    rank_was: int
    rank: int
    points_were: Points
    points: Points


class Consequences(Value):
    applied: bool
    changes: list[Change]
    armies: list[ArmyEffect]
    standings: list[StandingEffect]

    @property
    def overspends_a_locked_core(self) -> bool:
        return any(army.locked_core_overspent for army in self.armies)


def _limits(army_state: ArmyState) -> Limits:
    return Limits(core=army_state.report.core.limit, reinforcement=army_state.report.reinforcement.limit)


def _pushed_over(was: ArmyState, now: ArmyState) -> bool:
    return now.draft.lock is not None and now.report.core.left < min(was.report.core.left, ZERO)


def _effect(board: Board, was: ArmyState, now: ArmyState) -> ArmyEffect | None:
    effect = ArmyEffect(
        army=now.id,
        name=now.name,
        was_legal=was.report.legal,
        legal=now.report.legal,
        locked_core_overspent=_pushed_over(was, now),
    )
    unchanged = effect.but(locked_core_overspent=False, legal=effect.was_legal)
    if board.viewer.sees_draft(was):
        known = {(problem.code, problem.subject) for problem in was.report.errors}
        errors = worded(now.report, now.draft.rules).errors
        effect = effect.but(problems=[p.message for p in errors if (p.code, p.subject) not in known])
        if _limits(was) != _limits(now):
            effect = effect.but(limits_were=_limits(was), limits=_limits(now))
        if was.draft.battles != now.draft.battles:
            rosters = seals.rosters(now, len(now.seals))
            effect = effect.but(conflicts=[roster.number for roster in rosters if seals.conflicts(now, roster)])
    return None if effect == unchanged else effect


def _with_consequences(
    user: User, campaign_id: UUID, preview: bool, act: Callable[[Board], list[Change]]
) -> Consequences:
    with transaction.atomic():
        before = as_organiser(user, campaign_id)
        # Read now: the board is lazy, and what it has not read would show the change already.
        table = {row.army: row for row in before.standings}
        changes = act(read_board(campaign_id, user))
        after = read_board(campaign_id, user)
        effects = (_effect(before, was, after.armies[army]) for army, was in before.armies.items())
        consequences = Consequences(
            applied=not preview,
            changes=worded_changes(changes, after.rules.rules),
            armies=[effect for effect in effects if effect],
            standings=[
                StandingEffect(
                    army=row.army,
                    name=after.armies[row.army].name,
                    rank_was=table[row.army].rank,
                    rank=row.rank,
                    points_were=table[row.army].points,
                    points=row.points,
                )
                for row in after.standings
                if (row.rank, row.points) != (table[row.army].rank, table[row.army].points)
            ],
        )
        transaction.set_rollback(preview)
    return consequences


def correct(user: User, campaign_id: UUID, data: Correction) -> Consequences:
    def act(board: Board) -> list[Change]:
        if isinstance(data, ArmyCorrection):
            army_state = board.army(data.army)
            changes = data.apply(army_state, board.viewer)
            return changes if board.viewer.sees_draft(army_state) else []
        assert isinstance(data, BattleCorrection)
        battle_state, viewer = battle_states.as_organiser(user, data.battle)
        if battle_state.battle.circle_id != board.id:
            raise Refused("not_in_this_campaign")
        return data.apply(battle_state, viewer)

    return _with_consequences(user, campaign_id, data.preview, act)


class RuleChange(Value):
    """What is left out stays as it is. An entry that `ruleset` lacks is retired, not deleted."""

    ruleset: RuleSet | None = None
    rulings: Rulings | None = None
    reason: Notes = ""
    version: Positive | None = Field(None, description="Refuse unless this is the present version.")
    adjust_limits: Flag = Field(False, description="Raise the limit of each locked Core that would be pushed over.")
    preview: Flag = Field(False, description="Only show what it would change.")


def _change_rules(user: User, board: Board, data: RuleChange) -> list[Change]:
    present, old = board.circle.rules, board.rules
    assert present
    if data.version not in (None, present.number):
        raise Refused("rules_are_stale")
    ruleset = amended(old.rules, data.ruleset) if data.ruleset else old.rules
    check_ruleset(ruleset)
    rulings = old.rulings.but(**data.rulings.model_dump(exclude_unset=True)) if data.rulings else old.rulings
    changes = [Change(code="amended", values=found._asdict()) for found in amendments(old.rules, ruleset)]
    changes += [
        Change(code="amended", values={"section": "rulings", "key": "", "field": key, "was": was, "now": now})
        for key, was in old.rulings
        if (now := getattr(rulings, key)) != was
    ]
    if not changes:
        raise Refused("nothing_changes")
    armies = board.armies
    board.circle.rules = RuleVersion.objects.create(
        circle=board.circle,
        number=present.number + 1,
        ruleset=None if ruleset == standard() else storage.ruleset_row(ruleset),
        rulings=rulings.departures(),
        reason=data.reason,
    )
    board.circle.save()
    log(board.viewer, "rules", details=changes, reason=data.reason, number=present.number + 1)
    for now in read_board(board.id, user).armies.values() if data.adjust_limits else ():
        if _pushed_over(was := armies[now.id], now):
            core = now.draft.adjustments.core + min(was.report.core.left, ZERO) - now.report.core.left
            adjustments = now.draft.adjustments.but(core=min(core, limits.POINTS))
            adjust = CorrectLimits.model_construct(army=now.id, adjustments=adjustments, reason=data.reason)
            adjust.apply(now, board.viewer)
    return changes


def change_rules(user: User, campaign_id: UUID, data: RuleChange) -> Consequences:
    consequences = _with_consequences(user, campaign_id, data.preview, lambda board: _change_rules(user, board, data))
    board = read_board(campaign_id, user)
    # Which armies a price would break says something of what is in them.
    if data.preview and not all(map(board.viewer.sees_draft, board.armies.values())):
        log(board.viewer, "rules_previewed")
    return consequences
