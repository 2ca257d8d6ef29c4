"""An army's page: its rosters as played, what changed between them, and its characters' careers."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.rules.careers import OfficeHeld, spending
from armybuilder.rules.history import past_of
from armybuilder.rules.values import ZERO
from armybuilder.web import charts
from armybuilder.wording.sheet import sheet_of
from armybuilder.wording.terms import PARTS, label, office_label, points

from .. import access
from ..in_campaign import honours, seals
from ..in_campaign.seals import Roster
from ..models import Honour, Reveal
from ..storage import ArmyState
from .buttons import army_buttons


def _chart(army_state: ArmyState, rosters: Sequence[Roster]) -> dict[str, Any]:
    spent = [spending(roster.army, roster.report) for roster in rosters]
    series = []
    for troop in army_state.draft.rules.troops:
        series.append((label(troop), [one.troops.get(troop.key, ZERO) for one in spent]))
    series.append((_("Characters"), [one.characters for one in spent]))
    series.append((_("Field works"), [one.works for one in spent]))
    series = [(name, values) for name, values in series if any(values)]
    by_battle = []
    for number in range(len(spent)):
        by_battle.append([values[number] for _name, values in series])
    bars = charts.stacked_bars(by_battle)
    return {
        "bars": list(zip((roster.number for roster in rosters), bars, strict=True)),
        "legend": [
            (n % charts.COLOURS, name, " → ".join(map(points, values))) for n, (name, values) in enumerate(series)
        ],
    }


def _posts(army_state: ArmyState, posts: list[OfficeHeld]) -> list[tuple[int, str]]:
    return [(post.battle, office_label(army_state.draft.rules, post.office)) for post in posts]


def _careers(army_state: ArmyState, rosters: Sequence[Roster], won: list[Honour]) -> list[dict[str, Any]]:
    rows = []
    for career in honours.careers_of(army_state, rosters, won):
        earlier = [(season.campaign, _posts(army_state, season.posts), season.honours) for season in career.earlier]
        posts = _posts(army_state, career.posts)
        rows.append(dict(career) | {"part": PARTS[career.part], "posts": posts, "earlier": earlier})
    return rows


def _story(request: HttpRequest, army_state: ArmyState, through: int) -> dict[str, Any]:
    context: dict[str, Any] = {"army_state": army_state, "army": army_state.army, "clan": army_state.draft.clan_rules}
    rows = seals.seal_rows(army_state, through)
    if not (rosters := seals.rosters(army_state, through, rows)):
        return context
    since, shown = seals.compared(army_state, through, {"to": rosters[-1].number, **request.GET.dict()}, rosters)
    won = honours.honours_through(army_state, through)
    story = _careers(army_state, rosters, won)
    return context | {
        "rosters": [(roster, bool(seals.conflicts(army_state, roster))) for roster in rosters],
        "shown": shown,
        "sheet": sheet_of(shown.army, shown.report),
        "since": since,
        "earlier": range(1, shown.number),
        "changes": seals.changes_to(army_state, shown.army, since),
        "conflicts": seals.conflicts(army_state, shown),
        "versions": [
            sheet_of(old.army, old.report)
            for old in seals.earlier_versions(army_state, rows)
            if old.number == shown.number
        ],
        "chart": _chart(army_state, rosters) if len(rosters) > 1 else None,
        "careers": story if len(rosters) > 1 or won or any(career["earlier"] for career in story) else [],
        "honours": won,
        "fallen": [career for career in story if career["fell_in"]],
    }


def _why_hidden(army_state: ArmyState) -> str:
    assert army_state.army.circle
    if army_state.army.circle.reveal == Reveal.NEVER:
        return _("Rosters are never revealed")
    if access.revealed(army_state):
        return _("Nothing is revealed to you until your own Core is locked")
    if army_state.army.circle.reveal == Reveal.START:
        return _("Rosters are revealed when their battle starts")
    return _("Rosters are revealed when their battle ends")


@require_safe
def history(request: HttpRequest, army_id: UUID) -> HttpResponse:
    army_state, viewer = access.find_army(user_of(request), army_id)
    sight, circle = viewer.sees_draft(army_state), army_state.army.circle
    sees_every_seal = 0 < army_state.sealed <= viewer.sees_through(army_state)
    past = past_of(army_state.draft)
    context = _story(request, army_state, viewer.sees_through(army_state)) | {
        "owner": viewer.owns(army_state),
        "organiser": viewer.organiser and circle and not circle.ended,
        "sight": sight,
        "shown_to_team": viewer.is_shown(army_state),
        "adds_photos": viewer.organiser or (viewer.owns(army_state) and not user_of(request).is_guest),
        "buttons": army_buttons(army_state, viewer),
        "open": access.is_open(army_state),
        "hidden": "" if sight or sees_every_seal or viewer.is_shown(army_state) else _why_hidden(army_state),
        "placeholders": [c for c in past.living if not c.rolled] if sight else [],
        "rolled": [c for c in (*past.living, *past.absent) if c.rolled] if sight else [],
    }
    return render(request, "armies/history.html", context)


@login_not_required
@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    army_state = access.shared_army(token)
    return render(
        request, "armies/history.html", _story(request, army_state, army_state.draft.battle) | {"shared": True}
    )
