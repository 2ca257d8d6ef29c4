"""C11 and B7: who may see a roster or a plan in a battle."""

from django.utils.translation import gettext as _

from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.seals import Roster, roster_numbered
from armybuilder.armies.storage import ArmyState
from armybuilder.web.errors import forbidden
from armybuilder.wording.problems import worded

from .battle_states import BattleState
from .models import State


def sees_roster(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> bool:
    """Whether the viewer may see the army as it stands in this battle, its dead included."""
    if seal := battle_state.seal_of(army_state):
        return viewer.sees_through(army_state) >= seal.number
    if battle_state.battle.circle_id or viewer.owns(army_state):
        return viewer.owns(army_state)
    # A friendly shows rosters as they stand, so only while it lasts, and not one that has joined a campaign since.
    offered = battle_state.battle.started if battle_state.side_of(army_state.id) else battle_state.battle.created
    joined_since = army_state.army.joined and offered and army_state.army.joined > offered
    return battle_state.battle.state == State.STARTED and not joined_since


def sees_whole_plan(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> bool:
    """B7: its player, team-mates who are shown it, and an organiser. One who also plays must have opened it."""
    if viewer.owns(army_state) or viewer.is_shown(army_state):
        return True
    if not viewer.organiser or not viewer.user:
        return False
    if viewer.own and viewer.user.pk not in battle_state.row_of(army_state).opened_by:
        return False
    if battle_state.seal_of(army_state):
        return sees_roster(viewer, battle_state, army_state)
    return viewer.sees_draft(army_state)


def sees_plan(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> bool:
    """After the result it is shown with the roster, though its written orders may not be."""
    if sees_whole_plan(viewer, battle_state, army_state):
        return True
    fought = battle_state.battle.state == State.FINISHED and battle_state.seal_of(army_state) is not None
    return fought and sees_roster(viewer, battle_state, army_state)


def hides_plan(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> bool:
    return battle_state.row_of(army_state).deployed is not None and not sees_plan(viewer, battle_state, army_state)


def require_sight_of_plan(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> None:
    if hides_plan(viewer, battle_state, army_state):
        message = _("You also play, so open the plan of {name} first. The chronicle will say that you did.")
        raise forbidden(message.format(name=army_state.name))


def sees_field(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> bool:
    """Whether they may know what the army has on the field, which takes its roster and any plan that it deployed."""
    return sees_roster(viewer, battle_state, army_state) and not hides_plan(viewer, battle_state, army_state)


def visible_armies(viewer: Viewer, battle_state: BattleState) -> list[ArmyState]:
    return [army_state for army_state in battle_state.armies if sees_field(viewer, battle_state, army_state)]


def visible_roster(viewer: Viewer, battle_state: BattleState, army_state: ArmyState) -> Roster | None:
    """A campaign's battle has rosters once it has sealed them; a friendly one shows them as they stand."""
    seal = battle_state.seal_of(army_state)
    if not sees_roster(viewer, battle_state, army_state) or (battle_state.battle.circle_id and not seal):
        return None
    notes = viewer.sees_notes(army_state)
    if seal:
        return roster_numbered(army_state, seal.number, seal.number, notes)
    return Roster(army_state.draft.as_file(), worded(army_state.report, army_state.draft.rules)).with_notes_if(notes)
