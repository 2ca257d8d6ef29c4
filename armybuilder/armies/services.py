"""The one way to change an army: open a transaction, lock, read inside the lock, check, append."""

import secrets
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.accounts.services import lock_user
from armybuilder.rules import limits
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.commitments import with_rewards_of
from armybuilder.rules.draft import draft_of, new_army
from armybuilder.rules.edits.base import Edit
from armybuilder.rules.edits.characters import Hire
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import Flag, Value
from armybuilder.web.errors import Failure, not_found
from armybuilder.wording.terms import language

from . import access, saving
from .access import Viewer
from .in_campaign import rolls
from .models import Army, Revision, Shelf
from .naming import made_up_name, named_after_clan
from .saving import CHANCE
from .storage import ArmyState, append, draft_in, update


class EditResult(NamedTuple):
    before: ArmyState
    after: ArmyState
    withdrew: bool


def etag(army_state: ArmyState) -> str:
    rules = army_state.army.circle.rules_id if army_state.army.circle else None
    seals = [seal.pk for seal in army_state.seals]
    return f'"{digest(army_state.id, army_state.revision.number, str(army_state.army.shelf), rules, seals)[:20]}"'


def require_match(army_state: ArmyState, if_match: str) -> None:
    # A proxy that compresses the answer marks its tag as weak.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {"*", etag(army_state).strip('"')}:
        raise Failure(412, "stale", _("The army has changed since you read it. Read it again, then send your change."))


def _require_room(user: User) -> None:
    lock_user(user)
    if Army.objects.filter(owner=user).exclude(shelf=Shelf.DELETED).count() >= limits.ARMIES_PER_ACCOUNT:
        raise Refused("too_many_armies", limit=limits.ARMIES_PER_ACCOUNT)


@transaction.atomic
def create(user: User, file: ArmyFile) -> ArmyState:
    draft = draft_of(file, CHANCE)
    saving.require_fits(draft)
    _require_room(user)
    return append(Army.objects.create(owner=user), None, draft)


def start(user: User, clan: str, name: str = "", ruleset: RuleSet | None = None) -> ArmyState:
    """A new army with its Base filled in."""
    draft = new_army(clan, name, language(), CHANCE, ruleset)
    return create(user, draft.but(name=name or made_up_name(draft)))


def duplicate(user: User, army_id: UUID) -> ArmyState:
    """The copy is always a practice army."""
    army_state = access.read_army(user, army_id)
    pattern = _("{name} (copy)")
    room = limits.NAME - len(pattern.format(name=""))
    return create(user, army_state.draft.but(name=pattern.format(name=army_state.name[:room])))


@transaction.atomic
def edit(user: User, army_id: UUID, change: Edit, if_match: str = "*") -> EditResult:
    if isinstance(change, Hire):
        # C4: the organiser may hire and roll for a player.
        army_state, viewer = access.find_army(user, army_id, lock=True)
        if not viewer.sees_draft(army_state):
            raise not_found()
    else:
        army_state, viewer = access.as_owner(user, army_id)
    require_match(army_state, if_match)
    submitted = army_state.army.submitted
    if army_state.army.circle and isinstance(change, rolls.ROLLS):
        after = rolls.roll(army_state, viewer, change)
    else:
        draft = change.apply(army_state.draft, rolls.player_of(army_state))
        after = saving.save(army_state, viewer, named_after_clan(army_state, draft))
    return EditResult(army_state, after, submitted != after.army.submitted)


@transaction.atomic
def replace(user: User, army_id: UUID, file: ArmyFile, if_match: str) -> ArmyState:
    army_state, viewer = access.as_owner(user, army_id)
    require_match(army_state, if_match)
    if army_state.army.circle:
        file = with_rewards_of(army_state.draft, file)
    return saving.save(army_state, viewer, draft_of(file, CHANCE, army_state.draft.units))


@transaction.atomic
def undo(user: User, army_id: UUID, seen: int | None) -> EditResult:
    """`seen` is the revision that the caller is looking at, if it says."""
    army_state, viewer = _as_seen(user, army_id, seen)
    head = army_state.revision
    target = _revision_numbered(army_state, head.undo_to)
    if not target:
        raise Refused("nothing_to_undo")
    return _return_to(army_state, viewer, target, undo_to=target.undo_to, redo_to=head.number)


@transaction.atomic
def redo(user: User, army_id: UUID, seen: int | None) -> EditResult:
    army_state, viewer = _as_seen(user, army_id, seen)
    head = army_state.revision
    target = _revision_numbered(army_state, head.redo_to)
    if not target:
        raise Refused("nothing_to_redo")
    return _return_to(army_state, viewer, target, undo_to=head.number, redo_to=target.redo_to)


def _as_seen(user: User, army_id: UUID, seen: int | None) -> tuple[ArmyState, Viewer]:
    army_state, viewer = access.as_owner(user, army_id)
    access.require_open(army_state)
    if seen is not None and seen != army_state.revision.number:
        raise Refused("undo_is_stale")
    return army_state, viewer


def _revision_numbered(army_state: ArmyState, number: int | None) -> Revision | None:
    return army_state.army.revisions.select_related("battles", "ruleset").filter(number=number or 0).first()


def _return_to(
    army_state: ArmyState, viewer: Viewer, target: Revision, undo_to: int | None, redo_to: int | None
) -> EditResult:
    draft = draft_in(target)
    if army_state.army.circle:
        now = army_state.draft
        draft = draft.but(battles=now.battles, ruleset=now.ruleset, rulings=now.rulings, rewards=now.rewards)
    saving.check(army_state, draft)
    was_submitted = army_state.army.submitted is not None
    after = saving.store(army_state, viewer, draft, undo_to, redo_to)
    return EditResult(army_state, after, withdrew=was_submitted)


@transaction.atomic
def shelve(user: User, army_id: UUID, shelf: Shelf, if_match: str = "*") -> ArmyState:
    """Archives, deletes or restores. Nothing is erased, so each has a way back."""
    army_state, _viewer = access.as_owner(user, army_id, deleted_too=shelf == Shelf.ACTIVE)
    require_match(army_state, if_match)
    if shelf == Shelf.DELETED and army_state.army.circle:
        raise Refused("army_stays")
    if army_state.army.shelf == Shelf.DELETED:
        _require_room(user)
    update(army_state, shelf=shelf)
    return army_state


class Switch(Value):
    on: Flag = True


def new_token() -> str:
    """For a link that opens something to whoever has it."""
    return secrets.token_hex(16)


def switched_token(token: str | None, switch: Switch) -> str | None:
    """Off revokes a link for good. On keeps it, or makes a new one."""
    if not switch.on:
        return None
    return token or new_token()


@transaction.atomic
def share(user: User, army_id: UUID, data: Switch) -> None:
    army_state, _viewer = access.as_owner(user, army_id)
    update(army_state, share_token=switched_token(army_state.army.share_token, data))
