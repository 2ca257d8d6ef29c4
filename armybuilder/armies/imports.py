"""A list into an army that is stored already. It passes the same check as any edit."""

from typing import NamedTuple

from armybuilder.accounts.models import User
from armybuilder.formats.importing import Preview, preview_update
from armybuilder.formats.lists.choices import Choices
from armybuilder.rules.changes import Change, change, changes_between, heading_changes
from armybuilder.rules.draft import Draft, draft_of
from armybuilder.rules.history import past_of

from . import saving, services
from .storage import ArmyState


class Update(NamedTuple):
    # The army as it stood when the list was read.
    army_state: ArmyState
    preview: Preview
    draft: Draft
    changes: list[Change]


def read_update(army_state: ArmyState, text: str, choices: Choices) -> Update:
    """Reading is slow, so it is done outside the lock."""
    before = army_state.draft
    preview = preview_update(text, before.as_file(), bool(army_state.army.circle), choices)
    army = preview.army
    draft = draft_of(army, saving.CHANCE, before.units)
    dismissed_before = past_of(before).dismissed
    bans = [change("bans_hiring", one) for one in past_of(draft).dismissed if one not in dismissed_before]
    changes = heading_changes(before, draft) + changes_between(before.roster, draft.roster)
    return Update(army_state, preview._replace(notes=[*preview.notes, *bans]), draft, changes)


def check_update(update: Update) -> None:
    update.preview.accepted()
    saving.check(update.army_state, update.draft)


def save_update(user: User, update: Update) -> ArmyState:
    """Only if the army has not changed since the list was read."""
    check_update(update)
    return services.replace(user, update.army_state.id, update.preview.army, services.etag(update.army_state))
