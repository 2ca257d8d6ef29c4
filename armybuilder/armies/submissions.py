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

from . import access, saving
from .access import Viewer
from .chronicle import log
from .models import Member
from .rolls import requests_of
from .storage import Stored, append, update


def require_legal(current: Stored, viewer: Viewer) -> None:
    if not current.report.legal:
        problems = worded(current.report, current.draft.rules).errors if viewer.sees_draft(current) else []
        raise Refused("not_legal", problems, name=current.name)


def submit_locked(current: Stored, viewer: Viewer) -> None:
    access.require_open(current)
    require_legal(current, viewer)
    if requests_of(current):
        raise Refused("dice_awaited", name=current.name)
    if not current.army.submitted:
        update(current, submitted=timezone.now(), returned_with="")
        log(viewer, "submitted", current, number=current.draft.battle)


@transaction.atomic
def submit(user: User, army_id: UUID) -> None:
    """By its player, or by the organiser for an absent one."""
    submit_locked(*access.as_owner_or_organiser(user, army_id))


@transaction.atomic
def withdraw(user: User, army_id: UUID) -> None:
    current, viewer = access.as_owner(user, army_id)
    access.require_open(current)
    saving.withdraw(current, viewer)


class Return(Value):
    comment: Reason


@transaction.atomic
def send_back(user: User, army_id: UUID, wish: Return) -> None:
    current, viewer = access.as_organiser(user, army_id)
    access.require_open(current)
    if not current.army.submitted:
        raise Refused("not_submitted", name=current.name)
    update(current, submitted=None, returned_with=wish.comment)
    log(viewer, "returned", current, reason=wish.comment, roster=current.draft.battle, of_draft=True)


class WhichProblem(Value):
    code: Key
    subject: Notes


class NewWaiver(WhichProblem):
    reason: Reason


def _other_waivers(current: Stored, which: WhichProblem) -> tuple[Waiver, ...]:
    return tuple(w for w in current.draft.waivers if (w.code, w.subject) != (which.code, which.subject))


@transaction.atomic
def waive(user: User, army_id: UUID, wish: NewWaiver) -> None:
    current, viewer = access.as_organiser(user, army_id, sight=True)
    access.require_open(current)
    problem = next((p for p in current.report.errors if (p.code, p.subject) == (wish.code, wish.subject)), None)
    if not problem:
        raise Refused("no_such_problem")
    waivers = (*_other_waivers(current, wish), Waiver(**dict(wish), size=min(problem.size, limits.POINTS)))
    if len(waivers) > limits.LIST:
        raise Refused("too_many_waivers", limit=limits.LIST)
    append(current.army, current, current.draft.but(waivers=waivers))
    details = [problem_change(problem)]
    log(viewer, "waived", current, details=details, reason=wish.reason, roster=current.draft.battle, of_draft=True)


@transaction.atomic
def revoke_waiver(user: User, army_id: UUID, wish: WhichProblem) -> None:
    current, viewer = access.as_organiser(user, army_id, sight=True)
    access.require_open(current)
    waivers = _other_waivers(current, wish)
    if waivers == current.draft.waivers:
        raise Refused("no_such_waiver")
    gone = next(waiver for waiver in current.draft.waivers if waiver not in waivers)
    append(current.army, current, current.draft.but(waivers=waivers))
    log(viewer, "waiver_revoked", current, reason=gone.reason, roster=current.draft.battle, of_draft=True)


@transaction.atomic
def open_roster(user: User, army_id: UUID) -> None:
    """C11: an organiser who also plays looks at a rival's roster, in front of everyone."""
    current, viewer = access.as_organiser(user, army_id)
    if viewer.member and not viewer.sees_draft(current):
        member = Member.objects.select_for_update(no_key=True).get(pk=viewer.member.pk)
        member.opened[str(army_id)] = current.draft.battle
        member.save(update_fields=["opened"])
        log(viewer, "opened", current, number=current.draft.battle)
