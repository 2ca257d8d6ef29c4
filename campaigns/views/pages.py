"""The campaign's pages that only show."""

from collections.abc import Sequence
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
from armybuilder.armies.models import Army
from armybuilder.web import charts, waiting
from armybuilder.web.addresses import full_url
from armybuilder.wording.amendments import SECTIONS
from armybuilder.wording.rulebook import rulebook
from armybuilder.wording.rulings import departures
from armybuilder.wording.terms import label
from battles import battle_states, friendlies
from battles.battle_states import BattleState
from battles.models import State
from battles.schemas import serialize_battle

from .. import announcements, rounds, schemas
from ..advice import NextStep, next_steps
from ..board import Board, as_member, as_organiser, my_campaigns, summary_board
from ..models import Campaign, Round
from ..round_papers import BATTLES_PRINTED_AT_ONCE
from ..seasons import joining
from ..story.ending import if_ended
from ..versions import versions_of
from ..war.views.teams import own_team, team_mates_meeting, team_rows
from .tabs import heading

PER_PAGE = 25
# So that a club of up to this many armies is on one page, with all its battles.
ARMIES_PER_PAGE = 32
BATTLES_PER_PAGE = ARMIES_PER_PAGE // 2
CHARTED_ARMIES = 8
CHARTED_LETTERS = 16


def _url(request: HttpRequest, board: Board) -> str:
    return full_url(request, reverse("campaign", args=[board.id]))


def _digest(steps: list[NextStep]) -> str:
    return digest([(step.code, step.message, step.battle, step.encounter) for step in steps])


def round_card(board: Board, round_: Round, shown: Sequence[BattleState]) -> dict[str, Any]:
    return {"shape": schemas.serialize_round(board, round_, shown), "byes": board.byes_in(round_)}


def standings_context(request: HttpRequest, board: Board) -> dict[str, Any]:
    page = Paginator(board.standings, ARMIES_PER_PAGE).get_page(request.GET.get("standings"))
    rows = schemas.serialize_standings(board, page)
    clans = board.rules.rules.clan
    chart = None
    if rows and len(rows[0].by_round) > 1 and not page.has_previous():
        leading = rows[:CHARTED_ARMIES]
        chart = charts.lines(
            [(Truncator(row.name).chars(CHARTED_LETTERS), row.colour, row.by_round) for row in leading]
        )
    return {
        "standings": [(row, label(clans[row.clan]), board.teams.get(row.team) if row.team else None) for row in rows],
        "teams": team_rows(board) if board.has_teams else [],
        "on_the_map": board.on_the_map,
        "by_koku": board.on_the_map and board.campaign.rank_by_koku,
        "places": page,
        "has_drop_outs": any(row.dropped_out for row in rows),
        "has_victory_points": any(row.victory_points for row in board.standings),
        "chart": chart,
        "ending": if_ended(board),
    }


@login_not_required
@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if isinstance(user := request.user, User):
        context["page"] = page = Paginator(my_campaigns(user), PER_PAGE).get_page(request.GET.get("page"))
        context["campaigns"] = [schemas.serialize_campaign(summary_board(campaign, user)) for campaign in page]
        context["invitations"] = joining.invitations_of(user)
        friendly = battle_states.load(friendlies.of_user(user)[:PER_PAGE])
        context["friendlies"] = [serialize_battle(battle_state, Viewer(user)) for battle_state in friendly]
    return render(request, "campaigns/campaigns.html", context)


def _live_rounds(board: Board) -> list[dict[str, Any]]:
    """Newest first: the latest rounds, and what is unfinished of earlier ones. The viewer's own battles lead."""
    cards = []
    for round_ in reversed(board.rounds):
        battles = [one for one in board.current_battles if one.battle.round == round_.number]
        if round_.published and round_ != board.open_round:
            battles = [one for one in battles if one.battle.state != State.FINISHED]
            if not battles:
                continue
        battles.sort(key=lambda battle_state: not battle_state.armies_of(board.viewer))
        card = round_card(board, round_, battles[:BATTLES_PER_PAGE])
        cards.append(card | {"more": len(battles[BATTLES_PER_PAGE:])})
    return cards


@require_safe
def board_page(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    own_armies = Army.objects.filter(circle=campaign_id, owner=user).order_by("pk")
    stamp = waiting.stamp_of(request, own_armies.values_list("circle__stamp", "head", "submitted"))
    if waiting.has_stamp(request, stamp):
        return HttpResponse(status=204)
    if waiting.is_asking(request):
        steps = next_steps(as_member(user, campaign_id, summary=True))
        return waiting.reload_unless_seen(request, stamp, _digest(steps))

    board = as_member(user, campaign_id)
    campaign = schemas.serialize_campaign(board)
    waits = any(step.code in ("wait", "bye", "ready", "scouting") for step in campaign.next_steps)
    table = board.standings if board.open_round else []
    ranked = any(row.points or row.losses for row in table)
    listed = [board.armies[row.army] for row in table] if ranked else list(board.armies.values())
    armies = Paginator(listed, ARMIES_PER_PAGE).get_page(request.GET.get("armies"))
    places = {row.army: row for row in table} if ranked else {}
    context = {
        "heading": heading(board, "now"),
        "campaign": campaign,
        "seen": waiting.seen(stamp, _digest(campaign.next_steps)) if waits else "",
        "organiser": board.in_charge,
        "steps": Paginator(campaign.next_steps, BATTLES_PER_PAGE).get_page(request.GET.get("steps")),
        "needs": Paginator(campaign.needs, BATTLES_PER_PAGE).get_page(request.GET.get("needs")),
        "rounds": _live_rounds(board),
        "own_team": own_team(board),
        "armies": armies,
        "entries": [(entry, places.get(entry.army)) for entry in schemas.serialize_entries(board, armies)],
        "ranked": ranked,
        "someone_is_awaited": any(not army_state.army.submitted for army_state in board.active),
        "ending": if_ended(board),
    }
    return render(request, "campaigns/board.html", context)


@require_safe
def standings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    context = {
        "heading": heading(board, "standings"),
        "campaign": board.circle,
        "organiser": board.in_charge,
        **standings_context(request, board),
    }
    if len(board.armies) <= ARMIES_PER_PAGE:
        context["standings_post"] = announcements.standings(board, _url(request, board))
    return render(request, "campaigns/standings_page.html", context)


@require_safe
def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    board, round_ = rounds.find_round(user_of(request), round_id)
    page = Paginator(board.battles_in(round_), 4 * BATTLES_PER_PAGE).get_page(request.GET.get("battles"))
    card = round_card(board, round_, page) | {"page": page}
    if round_.published:
        url = _url(request, board)
        card["pairings"] = announcements.pairings(board, round_, url)
        card["results"] = announcements.results(board, round_, url)
        card["waiting"] = announcements.waiting(board, round_, url)
    context = {
        "heading": heading(board, "battles"),
        "campaign": board.circle,
        "rounds": board.rounds,
        "round": card,
        "organiser": board.in_charge,
        "papers": board.viewer.organiser,
        "organiser_plays": board.viewer.own is not None,
        "long_papers": len(board.battles_in(round_)) > BATTLES_PRINTED_AT_ONCE,
        "unpaired": board.unpaired_in(round_),
        "team_mates": team_mates_meeting(board.battles_in(round_)) if board.in_charge else [],
        "on_the_map": board.on_the_map,
    }
    return render(request, "campaigns/round.html", context)


@require_safe
def chronicle(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    page = Paginator(board.chronicle.events(), 2 * PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "heading": heading(board, "story"),
        "campaign": board.circle,
        "page": page,
        "events": list(map(board.chronicle.entry, page)),
    }
    return render(request, "campaigns/chronicle.html", context)


@require_safe
def posts(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    url = _url(request, board)
    texts = [announcements.standings(board, url)]
    if board.open_round:
        for tell in (announcements.pairings, announcements.results, announcements.waiting):
            if text := tell(board, board.open_round, url):
                texts.append(text)
    armies = Paginator(list(board.armies.values()), ARMIES_PER_PAGE).get_page(request.GET.get("armies"))
    changes = list(announcements.changes(board, armies, url).values())
    context = {
        "heading": heading(board, ""),
        "posts": texts + changes,
        "changes": changes,
        "armies": armies,
    }
    return render(request, "campaigns/posts.html", context)


@require_safe
def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    context = {
        "heading": heading(board, "rules"),
        "campaign": board.circle,
        "army": {"departures": departures(board.rules)},
        "chapters": rulebook(board.rules),
        "versions": versions_of(board),
        "sections": SECTIONS if board.in_charge else {},
    }
    return render(request, "campaigns/rules.html", context)


@require_safe
def manage(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board = as_organiser(user_of(request), campaign_id, lock=False, ended_too=True)
    kept = [one for one in board.armies.values() if one.army.kept_for and board.viewer.owns(one)]
    context = {
        "heading": heading(board, "manage"),
        "campaign": schemas.serialize_campaign(board),
        "next_season": Campaign.objects.filter(previous=board.id).select_related("circle").first(),
        "kept": schemas.serialize_entries(board, kept),
    }
    return render(request, "campaigns/manage.html", context)
