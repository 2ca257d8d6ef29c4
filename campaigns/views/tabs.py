"""The heading and the tabs that a campaign's pages share (`campaigns/page.html`)."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from ..board import Board


class Tab(NamedTuple):
    key: str
    text: str
    url: str


def _tabs(board: Board) -> list[Tab]:
    tabs = [Tab("now", _("Now"), reverse("campaign", args=[board.id]))]
    if board.on_the_map:
        tabs.append(Tab("map", _("Map"), reverse("map", args=[board.id])))
    tabs.append(Tab("standings", _("Standings"), reverse("standings", args=[board.id])))
    if board.rounds:
        tabs.append(Tab("battles", _("Battles"), reverse("round", args=[board.rounds[-1].pk])))
    tabs.append(Tab("story", _("Story"), reverse("story", args=[board.id])))
    tabs.append(Tab("rules", _("Rules"), reverse("campaign_rules", args=[board.id])))
    if board.circle.scenarios:
        tabs.append(Tab("scenarios", _("Scenarios"), reverse("scenarios", args=[board.id])))
    if board.circle.system:
        tabs.append(Tab("referee", _("Referee’s table"), reverse("house", args=[board.id])))
    if board.viewer.organiser:
        tabs.append(Tab("manage", _("Manage"), reverse("manage_campaign", args=[board.id])))
    return tabs


def heading(board: Board, tab: str) -> dict[str, Any]:
    return {
        "name": board.circle.name,
        "round": board.open_round.number if board.open_round else None,
        "armies": len(board.armies),
        "organisers": [member.user.username for member in board.organisers],
        "tabs": _tabs(board),
        "tab": tab,
    }
