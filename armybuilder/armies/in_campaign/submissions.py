"""C9: submitting a roster, and what the organiser can do with it."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.army import Waiver
from armybuilder.rules.changes import problem_change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Notes, Reason, Value
from armybuilder.wording.problems import worded

from .. import access, saving
from ..access import Viewer
from ..models import Member
from ..storage import ArmyState, append, update
from .chronicle import log
from .rolls import requests_of


def require_legal(army_state: ArmyState, viewer: Viewer) -> None:
    if not army_state.report.legal:
        problems = worded(army_state.report, army_state.draft.rules).errors if viewer.sees_draft(army_state) else []
        raise Refused("not_legal", problems, name=army_state.name)


def submit_locked(army_state: ArmyState, viewer: Viewer) -> None:
    access.require_open(army_state)
    require_legal(army_state, viewer)
    if requests_of(army_state):
        raise Refused("dice_awaited", name=army_state.name)
    if not army_state.army.submitted:
        update(army_state, submitted=timezone.now(), returned_with="")
        log(viewer, "submitted", army_state, number=army_state.draft.battle)


@transaction.atomic
def submit(user: User, army_id: UUID) -> None:
    """By its player, or by the organiser for an absent one."""
    submit_locked(*access.as_owner_or_organiser(user, army_id))


@transaction.atomic
def withdraw(user: User, army_id: UUID) -> None:
    army_state, viewer = access.as_owner(user, army_id)
    access.require_open(army_state)
    saving.withdraw(army_state, viewer)


class Return(Value):
    comment: Reason


@transaction.atomic
def send_back(user: User, army_id: UUID, data: Return) -> None:
    army_state, viewer = access.as_organiser(user, army_id)
    access.require_open(army_state)
    if not army_state.army.submitted:
        raise Refused("not_submitted", name=army_state.name)
    update(army_state, submitted=None, returned_with=data.comment)
    log(viewer, "returned", army_state, reason=data.comment, roster=army_state.draft.battle, of_draft=True)


class WhichProblem(Value):
    code: Key
    subject: Notes


class NewWaiver(WhichProblem):
    reason: Reason


def _other_waivers(army_state: ArmyState, which: WhichProblem) -> tuple[Waiver, ...]:
    return tuple(w for w in army_state.draft.waivers if (w.code, w.subject) != (which.code, which.subject))


@transaction.atomic
def waive(user: User, army_id: UUID, data: NewWaiver) -> None:
    army_state, viewer = access.as_organiser(user, army_id, sight=True)
    access.require_open(army_state)
    problem = next((p for p in army_state.report.errors if (p.code, p.subject) == (data.code, data.subject)), None)
    if not problem:
        raise Refused("no_such_problem")
    waivers = (*_other_waivers(army_state, data), Waiver(**dict(data), size=min(problem.size, limits.POINTS)))
    if len(waivers) > limits.LIST:
        raise Refused("too_many_waivers", limit=limits.LIST)
    append(army_state.army, army_state, army_state.draft.but(waivers=waivers))
    details = [problem_change(problem)]
    log(
        viewer, "waived", army_state, details=details, reason=data.reason, roster=army_state.draft.battle, of_draft=True
    )


@transaction.atomic
def revoke_waiver(user: User, army_id: UUID, data: WhichProblem) -> None:
    army_state, viewer = access.as_organiser(user, army_id, sight=True)
    access.require_open(army_state)
    waivers = _other_waivers(army_state, data)
    if waivers == army_state.draft.waivers:
        raise Refused("no_such_waiver")
    gone = next(waiver for waiver in army_state.draft.waivers if waiver not in waivers)
    append(army_state.army, army_state, army_state.draft.but(waivers=waivers))
    log(viewer, "waiver_revoked", army_state, reason=gone.reason, roster=army_state.draft.battle, of_draft=True)


@transaction.atomic
def open_roster(user: User, army_id: UUID) -> None:
    """C11: an organiser who also plays looks at a rival's roster, in front of everyone."""
    army_state, viewer = access.as_organiser(user, army_id)
    if viewer.member and not viewer.sees_draft(army_state):
        member = Member.objects.select_for_update(no_key=True).get(pk=viewer.member.pk)
        member.opened[str(army_id)] = army_state.draft.battle
        member.save(update_fields=["opened"])
        log(viewer, "opened", army_state, number=army_state.draft.battle)
