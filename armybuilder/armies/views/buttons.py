"""Which buttons an army's page offers to its player and to the organisers."""

from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.web.buttons import Button, Link, Tap

from .. import access
from ..access import Viewer
from ..storage import ArmyState


def army_buttons(army_state: ArmyState, viewer: Viewer) -> dict[str, list[Button]]:
    return {
        "heading": _heading(army_state, viewer),
        "tools": _organisers_tools(army_state, viewer),
        "membership": _membership(army_state, viewer),
    }


def _heading(army_state: ArmyState, viewer: Viewer) -> list[Button]:
    buttons: list[Button] = []
    if viewer.owns(army_state) and access.is_open(army_state):
        buttons.append(Link(_("Open the builder"), reverse("army", args=[army_state.id]), primary=True))
        if army_state.army.submitted:
            buttons.append(Tap("armies/taps.html#withdraw", army_state.id))
    if army_state.in_battle:
        battle_url = reverse("battle", args=[army_state.seals[-1].battle_id])
        buttons.append(Link(_("Go to the battle"), battle_url, primary=True))
    return buttons


def _organisers_tools(army_state: ArmyState, viewer: Viewer) -> list[Button]:
    army = army_state.army
    if not viewer.organiser or not army.circle or army.circle.ended:
        return []
    is_open = access.is_open(army_state)
    sees_draft = viewer.sees_draft(army_state)

    buttons: list[Button] = []
    if not sees_draft:
        buttons.append(Tap("armies/taps.html#open_roster", army.pk))
    if is_open and army.submitted:
        buttons.append(Link(_("Return the roster"), reverse("return_roster", args=[army.pk])))
    elif is_open:
        buttons.append(Link(_("Submit the draft"), reverse("submit", args=[army.pk])))
    if sees_draft and is_open:
        if not army_state.report.legal:
            buttons.append(Link(_("Waive a problem"), reverse("waive", args=[army.pk])))
        buttons.append(Tap("armies/taps.html#correct_draft", army.pk))
    if sees_draft:
        buttons.append(Link(_("Adjust the limits"), reverse("adjust_limits", args=[army.pk])))
    if army.kept_for and viewer.owns(army_state):
        kept_url = reverse("manage_campaign", args=[army.circle_id], fragment="kept")
        buttons.append(Link(_("Hand it over to its player"), kept_url))
    if is_open and army_state.draft.lock:
        buttons.append(Link(_("Reopen the lock"), reverse("reopen_lock", args=[army.pk])))
    return buttons


def _membership(army_state: ArmyState, viewer: Viewer) -> list[Button]:
    """To leave the campaign, or come back to it."""
    army = army_state.army
    if not army.circle or army.circle.ended:
        return []
    if viewer.owns(army_state):
        name = "come_back" if army.dropped_out else "leave"
    elif viewer.organiser:
        name = "bring_back" if army.dropped_out else "take_out"
    else:
        return []
    return [Tap(f"armies/taps.html#{name}", army.pk)]
