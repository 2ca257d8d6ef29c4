"""C14 and C15: corrections and rule changes. A correction's preview is the real thing, rolled back."""

import time
from collections.abc import Callable, Iterator
from typing import Protocol, get_args
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import storage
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
from armybuilder.rules.army import Adjustments, Rulings
from armybuilder.rules.changes import Change
from armybuilder.rules.corrections import amended, amendments, require_distinct_names
from armybuilder.rules.references import check_ruleset
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.rules.values import Flag, Notes, Positive, Value
from armybuilder.wording.changes import worded_changes
from battles import battle_states
from battles.battle_states import BattleState
from battles.corrections import BattleCorrection, CancelBattle, CorrectResult

from .board import Board, as_organiser, read_board
from .consequences import Consequences, army_effect, is_withdrawn, missing_points, province_effects, standing_effects
from .war import claims, gifts

AnyCorrection = CorrectResult | CancelBattle | CorrectRoll | CorrectDraft | CorrectSeal | CorrectLimits | ReopenLock
CORRECTIONS: dict[str, type[Correction]] = {kind.model_fields["kind"].default: kind for kind in get_args(AnyCorrection)}


def _raised_limits(was: ArmyState, now: ArmyState) -> Adjustments:
    adjustments = now.draft.adjustments
    for budget, missing in missing_points(was, now).items():
        raised = min(getattr(adjustments, budget) + missing, limits.POINTS)
        adjustments = adjustments.model_copy(update={budget: raised})
    return adjustments


def _changed_armies(before: Board, after: Board) -> Iterator[tuple[ArmyState, ArmyState]]:
    for now in after.armies.values():
        was = before.armies[now.id]
        if (was.revision, was.rule_version, was.rewards) != (now.revision, now.rule_version, now.rewards):
            yield was, now
            was.forget_rosters()
            now.forget_rosters()


class Previewable(Protocol):
    @property
    def reason(self) -> str: ...
    @property
    def adjust_limits(self) -> bool: ...
    @property
    def preview(self) -> bool: ...


def with_consequences(
    user: User, campaign_id: UUID, data: Previewable, act: Callable[[Board], list[Change]]
) -> Consequences:
    with transaction.atomic():
        before = as_organiser(user, campaign_id)
        # Read now: the board is lazy, and what it has not read would show the change already.
        table = before.standings
        holdings = before.war.holdings if before.on_the_map else None
        changes = act(read_board(campaign_id, user, lock=True))
        claims.follow_proposals(campaign_id)
        if data.adjust_limits:
            for was, now in _changed_armies(before, read_board(campaign_id, user, lock=True)):
                adjustments = _raised_limits(was, now)
                if adjustments != now.draft.adjustments:
                    raising = CorrectLimits.model_construct(army=now.id, adjustments=adjustments, reason=data.reason)
                    raising.apply(now, before.viewer)
        after = read_board(campaign_id, user, lock=True)
        effects = []
        for was, now in _changed_armies(before, after):
            if is_withdrawn(was, now):
                # Its player reads why, as for a roster that the organiser returns.
                storage.update(now, returned_with=data.reason)
            if effect := army_effect(before, was, now):
                effects.append(effect)
        consequences = Consequences(
            applied=not data.preview,
            changes=worded_changes(changes, after.rules.rules),
            armies=effects,
            standings=standing_effects(table, after),
            provinces=province_effects(holdings, after) if holdings else [],
        )
        transaction.set_rollback(data.preview)
    return consequences


def _cancel(board: Board, battle_state: BattleState, data: CancelBattle) -> list[Change]:
    for army_state in battle_state.armies:
        if battle_state.seal_of(army_state):
            gifts.after_cancelling(army_state)
    changes = data.apply(battle_state, board.viewer)
    claims.after_cancelling(board.id, battle_state.id)
    return changes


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
        if isinstance(data, CancelBattle):
            return _cancel(board, battle_state, data)
        return data.apply(battle_state, viewer)

    return with_consequences(user, campaign_id, data, act)


class RuleChange(Value):
    """What is left out stays as it is. An entry that `ruleset` lacks is retired, not deleted."""

    ruleset: RuleSet | None = None
    rulings: Rulings | None = None
    reason: Notes = ""
    version: Positive | None = Field(None, description="Refuse unless this is the present version.")
    adjust_limits: Flag = Field(False, description="Raise each limit that the change leaves too low.")
    preview: Flag = Field(False, description="Only show what it would change.")


def _new_rules(board: Board, data: RuleChange) -> tuple[RuleSet, Rulings, list[Change]]:
    present, old = board.circle.rules, board.rules
    assert present
    if data.version not in (None, present.number):
        raise Refused("rules_are_stale")
    ruleset = amended(old.rules, data.ruleset) if data.ruleset else old.rules
    check_ruleset(ruleset)
    require_distinct_names(old.rules, ruleset)
    rulings = old.rulings.but(**data.rulings.model_dump(exclude_unset=True)) if data.rulings else old.rulings
    changes = [Change(code="amended", values=found._asdict()) for found in amendments(old.rules, ruleset)]
    changes += [
        Change(code="amended", values={"section": "rulings", "key": "", "field": key, "was": was, "now": now})
        for key, was in old.rulings
        if (now := getattr(rulings, key)) != was
    ]
    if not changes:
        raise Refused("nothing_changes")
    return ruleset, rulings, changes


def _change_rules(board: Board, data: RuleChange) -> list[Change]:
    present = board.circle.rules
    assert present
    ruleset, rulings, changes = _new_rules(board, data)
    board.circle.rules = RuleVersion.objects.create(
        circle=board.circle,
        number=present.number + 1,
        ruleset=None if ruleset == standard() else storage.ruleset_row(ruleset),
        rulings=rulings.departures(),
        reason=data.reason,
    )
    board.circle.save()
    log(board.viewer, "rules", details=changes, reason=data.reason, number=present.number + 1)
    return changes


def _preview_rules(board: Board, data: RuleChange) -> Consequences:
    """It prices every army twice, so it takes no lock: new rules write nothing to an army that could be rolled back."""
    ruleset, rulings, changes = _new_rules(board, data)
    effects = []
    for was in storage.load(board.circle.armies.order_by("joined", "pk")):
        now = ArmyState(was.army, was.revision, was.seals, was.draft.but(ruleset=ruleset, rulings=rulings))
        if data.adjust_limits:
            now = ArmyState(was.army, was.revision, was.seals, now.draft.but(adjustments=_raised_limits(was, now)))
        if effect := army_effect(board, was, now):
            effects.append(effect)
        was.forget_rosters()
        # Otherwise another request would wait for the interpreter after each of its statements.
        time.sleep(0.002)
    # Which armies a price would break says something of what is in them.
    if not all(map(board.viewer.sees_draft, board.armies.values())):
        log(board.viewer, "rules_previewed")
    return Consequences(applied=False, changes=worded_changes(changes, ruleset), armies=effects, standings=[])


def change_rules(user: User, campaign_id: UUID, data: RuleChange) -> Consequences:
    if data.preview:
        return _preview_rules(as_organiser(user, campaign_id, lock=False), data)
    return with_consequences(user, campaign_id, data, lambda board: _change_rules(board, data))
