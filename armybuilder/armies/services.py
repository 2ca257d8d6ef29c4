"""The one way to change an army: open a transaction, lock, read inside the lock, check, append."""

import secrets
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.draft import draft_of, new_army
from armybuilder.rules.edits.base import Edit, Player
from armybuilder.rules.edits.characters import Hire
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import Flag, Value
from armybuilder.web.errors import Failure, not_found
from armybuilder.wording.terms import label, language

from . import access, saving
from .in_campaign import rolls
from .models import Army, Revision, Shelf
from .saving import CHANCE
from .storage import ArmyState, append, draft_in, update


class Step(NamedTuple):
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
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))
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
    default = _("{clan} army").format(clan=label(draft.clan_rules))[: limits.NAME]
    return create(user, draft.but(name=name or default))


def duplicate(user: User, army_id: UUID) -> ArmyState:
    """The copy is always a practice army."""
    army_state = access.read_army(user, army_id)
    pattern = _("{name} (copy)")
    room = limits.NAME - len(pattern.format(name=""))
    return create(user, army_state.draft.but(name=pattern.format(name=army_state.name[:room])))


@transaction.atomic
def edit(user: User, army_id: UUID, data: Edit, if_match: str = "*") -> Step:
    if isinstance(data, Hire):
        # C4: the organiser may hire and roll for a player.
        army_state, viewer = access.find_army(user, army_id, lock=True)
        if not viewer.sees_draft(army_state):
            raise not_found()
    else:
        army_state, viewer = access.as_owner(user, army_id)
    require_match(army_state, if_match)
    submitted = army_state.army.submitted
    if army_state.army.circle and isinstance(data, rolls.ROLLS):
        after = rolls.roll(army_state, viewer, data)
    else:
        after = saving.save(army_state, viewer, data.apply(army_state.draft, Player(CHANCE, language())))
    return Step(army_state, after, submitted != after.army.submitted)


@transaction.atomic
def replace(user: User, army_id: UUID, file: ArmyFile, if_match: str) -> ArmyState:
    army_state, viewer = access.as_owner(user, army_id)
    require_match(army_state, if_match)
    return saving.save(army_state, viewer, draft_of(file, CHANCE, army_state.draft.units))


@transaction.atomic
def step(user: User, army_id: UUID, back: bool, seen: int | None) -> Step:
    """Undo or redo. `seen` is the revision that the caller is looking at, if it says."""
    army_state, viewer = access.as_owner(user, army_id)
    access.require_open(army_state)
    head, submitted = army_state.revision, army_state.army.submitted is not None
    if seen is not None and seen != head.number:
        raise Refused("undo_is_stale")
    number = head.undo_to if back else head.redo_to
    target = (
        Revision.objects.select_related("battles", "ruleset").filter(army=army_state.army, number=number or 0).first()
    )
    if not target:
        raise Refused("nothing_to_undo" if back else "nothing_to_redo")
    draft = draft_in(target)
    if army_state.army.circle:
        draft = draft.but(
            battles=army_state.draft.battles, ruleset=army_state.draft.ruleset, rulings=army_state.draft.rulings
        )
    saving.check(army_state, draft)
    undo_to, redo_to = (target.undo_to, head.number) if back else (head.number, target.redo_to)
    return Step(army_state, saving.store(army_state, viewer, draft, undo_to, redo_to), submitted)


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


@transaction.atomic
def share(user: User, army_id: UUID, data: Switch) -> None:
    """Switching it off revokes the link for good."""
    army_state, _viewer = access.as_owner(user, army_id)
    update(army_state, share_token=(army_state.army.share_token or new_token()) if data.on else None)
