"""A list into an army that is stored already. It passes the same check as any edit."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from armybuilder.accounts.models import User
from armybuilder.formats.importing import Imported, updated_from
from armybuilder.rules.changes import Change, change, changes_between
from armybuilder.rules.draft import draft_of
from armybuilder.rules.history import past_of

from . import access, saving, services
from .storage import ArmyState


class Update(NamedTuple):
    imported: Imported
    changes: list[Change]
    # As it stands afterwards; for a preview, as it stood.
    army_state: ArmyState


def update_from_list(
    user: User, army_id: UUID, text: str, answers: Mapping[str, str], preview: bool, if_match: str = "*"
) -> Update:
    army_state, _viewer = access.as_owner(user, army_id, lock=False)
    services.require_match(army_state, if_match)
    # Reading is slow, so it is done outside the lock, and saved only if the army has not changed meanwhile.
    before = army_state.draft
    army, notes = updated_from(text, before.as_file(), bool(army_state.army.circle), answers)
    draft = draft_of(army, saving.CHANCE, before.units)
    saving.check(army_state, draft)
    notes += [change("bans_hiring", one) for one in past_of(draft).dismissed if one not in past_of(before).dismissed]
    changes = [change("clan", clan=army.clan)] * (army.clan != before.clan)
    changes += [change("renamed", was=army_state.name, name=army.name)] * (army.name != before.name)
    changes += changes_between(before.roster, draft.roster)
    if not preview:
        army_state = services.replace(user, army_id, army, services.etag(army_state))
    return Update(Imported(draft.as_file(), notes), changes, army_state)
