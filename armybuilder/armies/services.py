"""The one way to change an army: open a transaction, lock, read inside the lock, check, append."""

from random import SystemRandom
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.draft import Draft, draft_of, new_army
from armybuilder.rules.edits.base import Edit, Player
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import Failure
from armybuilder.wording.terms import army_name, label, language

from .access import lock_army, read_army
from .models import Army, Revision, Shelf
from .storage import Stored, append, draft_in

CHANCE = SystemRandom()


class Change(NamedTuple):
    before: Stored
    after: Stored


def etag(current: Stored) -> str:
    return f'"{digest(current.army.pk, current.revision.number, str(current.army.shelf))[:20]}"'


def _require_room(user: User) -> None:
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))
    if Army.objects.filter(owner=user).exclude(shelf=Shelf.DELETED).count() >= limits.ARMIES_PER_ACCOUNT:
        raise Refused("too_many_armies", limit=limits.ARMIES_PER_ACCOUNT)


@transaction.atomic
def create(user: User, file: ArmyFile) -> Stored:
    _require_room(user)
    return append(Army.objects.create(owner=user), None, draft_of(file, CHANCE), undo_to=None)


def start(user: User, clan: str, name: str = "") -> Stored:
    """A new army with its Base filled in."""
    draft = new_army(clan, name, language(), CHANCE)
    return create(user, draft.but(name=name or _("{clan} army").format(clan=label(draft.clan_rules))))


def duplicate(user: User, army_id: UUID) -> Stored:
    draft = read_army(user, army_id).draft
    pattern = _("{name} (copy)")
    room = limits.NAME - len(pattern.format(name=""))
    return create(user, draft.but(name=pattern.format(name=army_name(draft)[:room])))


def _save(current: Stored, draft: Draft) -> Change:
    if draft == current.draft:
        return Change(current, current)
    return Change(current, append(current.army, current, draft, undo_to=current.revision.number))


@transaction.atomic
def edit(user: User, army_id: UUID, wish: Edit) -> Change:
    current = lock_army(user, army_id)
    return _save(current, wish.apply(current.draft, Player(CHANCE, language())))


@transaction.atomic
def replace(user: User, army_id: UUID, file: ArmyFile, if_match: str) -> Stored:
    current = lock_army(user, army_id)
    # A proxy that compresses the answer marks its tag as weak.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {"*", etag(current).strip('"')}:
        raise Failure(412, "stale", _("The army has changed since you read it. Read it again, then send your change."))
    return _save(current, draft_of(file, CHANCE, current.draft.units)).after


@transaction.atomic
def step(user: User, army_id: UUID, back: bool, seen: int | None) -> Change:
    """Undo or redo. `seen` is the revision that the caller is looking at, if it says."""
    current = lock_army(user, army_id)
    head = current.revision
    if seen is not None and seen != head.number:
        raise Refused("undo_is_stale")
    number = head.undo_to if back else head.redo_to
    target = Revision.objects.select_related("battles", "ruleset").filter(army=current.army, number=number or 0).first()
    if not target:
        raise Refused("nothing_to_undo" if back else "nothing_to_redo")
    undo_to, redo_to = (target.undo_to, head.number) if back else (head.number, target.redo_to)
    return Change(current, append(current.army, current, draft_in(target), undo_to, redo_to))


@transaction.atomic
def shelve(user: User, army_id: UUID, shelf: Shelf) -> Stored:
    """Archives, deletes or restores. Nothing is erased, so each has a way back."""
    current = lock_army(user, army_id, deleted_too=shelf == Shelf.ACTIVE)
    if current.army.shelf == Shelf.DELETED:
        _require_room(user)
    current.army.shelf = shelf
    current.army.save(update_fields=["shelf", "updated"])
    return current


def take_over(guest: User, user: User) -> None:
    """A visitor who signs in keeps what they built, even past the account's limit: nothing is lost."""
    Army.objects.filter(owner=guest).update(owner=user)
