"""The one check that edits, PUT, rolls and undo all pass before a player's draft is stored."""

from collections.abc import Iterable
from random import SystemRandom

from django.db.models import Q

from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.commitments import check_change
from armybuilder.rules.draft import Draft
from armybuilder.rules.looks import distinct_look
from armybuilder.rules.names import folded
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.references import check_army
from armybuilder.rules.refusals import Refused
from armybuilder.web.locks import lock_rows
from armybuilder.wording.faults import unreadable_message
from armybuilder.wording.terms import army_name

from .access import Viewer, require_open
from .in_campaign.chronicle import log
from .listing import list_armies
from .models import RuleVersion
from .storage import ArmyState, append, update

CHANCE = SystemRandom()


def _size(draft: Draft) -> int:
    return len(draft.as_file().model_dump_json().encode())


def require_fits(draft: Draft, before: Draft | None = None) -> None:
    """Whatever is stored can be read out and sent back."""
    if (size := _size(draft)) > limits.FILE_BYTES and not (before and size <= _size(before)):
        raise Refused("army_too_big", limit=limits.FILE_BYTES // 1024**2)


def require_readable(draft: Draft) -> None:
    """C14: no correction may leave an army whose history cannot be read."""
    try:
        check_army(draft)
    except Unreadable as error:
        raise Refused("history_unreadable", cause=unreadable_message(error)) from None


def _is_renamed(army_state: ArmyState, draft: Draft) -> bool:
    """Only a new name in a campaign is checked, so armies that were stored as twins can still be edited."""
    return army_state.army.circle is not None and folded(army_name(draft)) != folded(army_state.name)


def rivals_of(army_state: ArmyState) -> list[ArmyState]:
    if not army_state.army.circle:
        return []
    return list_armies(army_state.army.circle, ~Q(pk=army_state.id))


def _require_free_name(army_state: ArmyState, draft: Draft) -> None:
    for other in rivals_of(army_state):
        if folded(other.name) == folded(army_name(draft)):
            raise Refused("army_name_taken", name=other.name)


def lock_names_and_looks(army_state: ArmyState) -> None:
    # The circle's own lock comes before an army's, which is held already. Its first rule version stands in for it.
    first_version = RuleVersion.objects.filter(circle=army_state.army.circle, number=1)
    lock_rows(first_version)


def tell_apart(army_state: ArmyState, army: Army, rivals: Iterable[ArmyState]) -> None:
    """Gives a campaign army a look of its own, if a rival has its clan's colour."""
    usual = army.clan_rules.look
    look = distinct_look(usual, {rival.look for rival in rivals})
    update(army_state, given_look=None if look == usual else look)


def check(army_state: ArmyState, draft: Draft) -> None:
    require_open(army_state)
    require_fits(draft, army_state.draft)
    if army_state.army.circle:
        check_change(army_state.draft, draft)
    if _is_renamed(army_state, draft):
        _require_free_name(army_state, draft)


def withdraw(army_state: ArmyState, viewer: Viewer) -> None:
    if army_state.army.submitted:
        update(army_state, submitted=None)
        log(viewer, "withdrawn", army_state)


def store(
    army_state: ArmyState, viewer: Viewer, draft: Draft, undo_to: int | None = None, redo_to: int | None = None
) -> ArmyState:
    """C9: changing a submitted roster withdraws it."""
    if _is_renamed(army_state, draft):
        lock_names_and_looks(army_state)
        _require_free_name(army_state, draft)
    if army_state.army.circle and draft.clan != army_state.draft.clan:
        lock_names_and_looks(army_state)
        tell_apart(army_state, draft, rivals_of(army_state))
    withdraw(army_state, viewer)
    return append(army_state.army, army_state, draft, undo_to, redo_to)


def save(army_state: ArmyState, viewer: Viewer, draft: Draft) -> ArmyState:
    check(army_state, draft)
    if draft == army_state.draft:
        return army_state
    return store(army_state, viewer, draft, undo_to=army_state.revision.number)
