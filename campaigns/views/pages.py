"""The campaign's pages that only show."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.web import charts
from armybuilder.web.addresses import full_url
from armybuilder.web.waiting import is_asking, reload_unless_seen
from armybuilder.wording.amendments import SECTIONS
from armybuilder.wording.rulebook import rulebook
from armybuilder.wording.rulings import departures
from armybuilder.wording.terms import label
from battles import battle_states
from battles.models import State
from battles.schemas import serialize_battle

from .. import announcements, rounds, schemas
from ..advice import NextStep, next_steps
from ..board import Board, as_member, as_organiser, my_campaigns, public_board
from ..models import Round
from ..versions import versions_of

PER_PAGE = 25
LATEST_EVENTS = 6
CHARTED_ARMIES = 8
CHARTED_LETTERS = 16


def _url(request: HttpRequest, board: Board) -> str:
    return full_url(request, reverse("campaign", args=[board.id]))


def _seen(steps: list[NextStep]) -> str:
    return digest([(step.code, step.message, step.battle, step.encounter) for step in steps])


def _round(board: Board, round_: Round, url: str = "") -> dict[str, Any]:
    """With a `url`, it has the texts for telling the club."""
    telling = url and round_.published
    return {
        "shape": schemas.serialize_round(board, round_),
        "byes": board.byes_in(round_),
        "pairings": announcements.pairings(board, round_, url) if telling else None,
        "results": announcements.results(board, round_, url) if telling else None,
        "waiting": announcements.waiting(board, round_, url) if telling else None,
    }


def _standings(board: Board) -> dict[str, Any]:
    rows = schemas.serialize_standings(board)
    clans = board.rules.rules.clan
    leading = [(Truncator(row.name).chars(CHARTED_LETTERS), row.by_round) for row in rows[:CHARTED_ARMIES]]
    return {
        "standings": [(row, label(clans[row.clan])) for row in rows],
        "has_drop_outs": any(row.dropped_out for row in rows),
        "chart": charts.lines(leading) if rows and len(rows[0].by_round) > 1 else None,
        "winners": battle_states.names(board.leaders) if board.circle.ended else "",
    }


@login_not_required
@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if isinstance(user := request.user, User):
        context["page"] = page = Paginator(my_campaigns(user), PER_PAGE).get_page(request.GET.get("page"))
        context["campaigns"] = [schemas.serialize_campaign(Board(campaign, user)) for campaign in page]
        friendlies = battle_states.load(battle_states.friendlies(user)[:PER_PAGE])
        context["friendlies"] = [serialize_battle(battle_state, Viewer(user)) for battle_state in friendlies]
    return render(request, "campaigns/campaigns.html", context)


@require_safe
def board_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    if is_asking(request):
        return reload_unless_seen(request, _seen(next_steps(board)))
    campaign, url = schemas.serialize_campaign(board), _url(request, board)
    waits = any(step.code in ("wait", "bye", "ready") for step in campaign.next_steps)
    unfinished = {
        battle_state.battle.round for battle_state in board.battle_states if battle_state.battle.state != State.FINISHED
    }
    live = [r for r in board.rounds if r.number in unfinished or r == board.open_round or not r.published]
    entries = [schemas.serialize_entry(board, army_state) for army_state in board.armies.values()]
    context = {
        "campaign": campaign,
        "seen": _seen(campaign.next_steps) if waits else "",
        "organiser": board.in_charge,
        "rounds": [_round(board, round_, url) for round_ in reversed(live)],
        "earlier": [round_ for round_ in board.rounds if round_ not in live],
        "entries": entries,
        "events": list(map(board.chronicle.entry, board.chronicle.events()[:LATEST_EVENTS])),
        "standings_post": announcements.standings(board, url),
        **_standings(board),
    }
    return render(request, "campaigns/board.html", context)


@require_safe
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    board, round_ = rounds.find_round(user_of(request), round_id)
    context = {
        "campaign": board.circle,
        "round": _round(board, round_, _url(request, board)),
        "organiser": board.in_charge,
        "papers": board.viewer.organiser,
        "unpaired": board.unpaired_in(round_),
    }
    return render(request, "campaigns/round.html", context)


@require_safe
def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    page = Paginator(board.chronicle.events(), 2 * PER_PAGE).get_page(request.GET.get("page"))
    context = {"campaign": board.circle, "page": page, "events": list(map(board.chronicle.entry, page))}
    return render(request, "campaigns/chronicle.html", context)


@require_safe
def posts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    url, latest = _url(request, board), board.open_round
    texts = [announcements.standings(board, url)]
    if latest:
        texts += filter(
            None,
            (
                tell(board, latest, url)
                for tell in (announcements.pairings, announcements.results, announcements.waiting)
            ),
        )
    changes = [text for army_state in board.armies.values() if (text := announcements.changes(board, army_state, url))]
    return render(
        request, "campaigns/posts.html", {"campaign": board.circle, "posts": texts + changes, "changes": changes}
    )


@require_safe
def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    context = {
        "campaign": board.circle,
        "army": {
            "url": reverse("campaign", args=[board.id]),
            "name": board.circle.name,
            "departures": departures(board.rules),
        },
        "chapters": rulebook(board.rules),
        "versions": versions_of(board),
        "sections": SECTIONS if board.in_charge else {},
    }
    return render(request, "campaigns/rules.html", context)


@require_safe
def manage(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_organiser(user_of(request), campaign_id, lock=False, ended_too=True)
    entries = [schemas.serialize_entry(board, army_state) for army_state in board.armies.values()]
    kept = [entry for entry in entries if entry.kept and entry.yours]
    context = {"campaign": schemas.serialize_campaign(board), "kept": kept}
    return render(request, "campaigns/manage.html", context)


@login_not_required
@require_safe
def public(request: HttpRequest, token: str) -> HttpResponse:
    board = public_board(token)
    played = [_round(board, round_) for round_ in reversed(board.rounds)]
    return render(
        request,
        "campaigns/public.html",
        {"name": board.circle.name, "rounds": played, "public": True, **_standings(board)},
    )
