"""A campaign as files, for pages and API alike. Each holds only what its reader may see."""

import io
import zipfile
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.armies import listing
from armybuilder.armies.access import Viewer
from armybuilder.armies.exports import asked_printing
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.chronicle import Chronicle, ChronicleEntry
from armybuilder.formats import pdf
from armybuilder.formats.exporting import Printing, export
from armybuilder.formats.spreadsheets import write_csv
from armybuilder.formats.workbook import Cell, write_workbook
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.web.downloads import download, file_name
from armybuilder.web.errors import not_found
from armybuilder.web.markdown import markdown_blocks
from armybuilder.wording import dates
from armybuilder.wording.terms import label, office_label, points, signed
from battles.battle_states import BattleState, marked_name
from battles.models import State

from . import announcements, schemas
from .board import Board, as_member, as_organiser, round_name

# Far more than a club's campaign has, and few enough to typeset within seconds.
MOST_EVENTS = 3000


def _fallen(board: Board, viewer: Viewer) -> list[str]:
    lines = []
    for army_state in board.armies.values():
        for number, battle in enumerate(army_state.draft.battles[: viewer.sees_through(army_state)], 1):
            when = _("battle {number}").format(number=number)
            for one in battle.characters:
                if one.id in battle.fallen:
                    office = office_label(board.rules.rules, one.office)
                    lines.append(f"† {one.tag}, {office} · {army_state.name} · {when}")
        army_state.forget_rosters()
    return lines


def _told(battle_state: BattleState) -> dict[str, Any]:
    battle = battle_state.battle
    tell = announcements.outcome_of if battle.state == State.FINISHED else announcements.pairing_of
    return {
        "outcome": tell(battle_state),
        "about": " · ".join(filter(None, (battle.shown_name, battle.place, dates.day(battle.date)))),
        "report": markdown_blocks(battle.report),
    }


class ChronicleVersion(Value):
    version: Literal["own", "members"] = "own"


def _entries(board: Board, viewer: Viewer) -> list[ChronicleEntry]:
    chronicle = Chronicle(board.circle, viewer, list(board.armies.values()))
    return [chronicle.entry(event) for event in chronicle.events()[:MOST_EVENTS]]


def chronicle_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """With all that its reader may see, or in the members' version, which can go round the club."""
    board = as_member(user_of(request), campaign_id)
    asked = read(ChronicleVersion, {"version": request.GET.get("version", "own")})
    listing.read_seals(board.armies.values())
    board.read_all_battles()
    viewer: Viewer = board.every_member
    events = _entries(board, viewer)
    warning = ""
    if asked.version == "own":
        viewer = board.viewer
        for_members, events = events, _entries(board, viewer)
        if events != for_members:
            warning = _("Not for passing round: it holds rolls or rosters that are hidden from other players.")
    story = {
        "campaign": board.circle.name,
        "about": board.ending or dates.day(timezone.localdate()),
        "warning": warning,
        "columns": ["#", _("Army"), _("W–D–L"), _("Points"), _("Opponents’ points")],
        "standings": [printed_standing(board, row) for row in schemas.serialize_standings(board)],
        "rounds": [
            {
                "name": round_name(r),
                "battles": list(map(_told, board.battles_in(r))),
                "byes": announcements.byes(board, r),
            }
            for r in board.rounds
            if r.published
        ],
        "fallen": _fallen(board, viewer),
        "events": [
            {
                "when": formats.date_format(timezone.localtime(event.created), "d.m.Y H:i"),
                "message": event.message,
                "by": event.by,
                "details": [*(change.message for change in event.details), *filter(None, [event.reason])],
            }
            for event in reversed(events)
        ],
        "words": {
            "standings": _("Standings"),
            "fallen": _("Roll of the fallen"),
            "chronicle": _("Chronicle") if len(events) < MOST_EVENTS else _("The chronicle’s latest entries"),
        },
    }
    return download(pdf.typeset("chronicle", asked_printing(request).paper, chronicle=story), board.circle.name, "pdf")


def printed_standing(board: Board, row: schemas.StandingShape) -> list[str]:
    awards = (f"{signed(award.points)} {award.reason}" for award in row.awards)
    who = [label(board.rules.rules.clan[row.clan]), board.armies[row.army].player]
    about = " · ".join([*who, *announcements.byes_taken(row), *announcements.koku_held(board, row), *awards])
    record = f"{row.wins}–{row.draws}–{row.losses}"
    name = marked_name(board.armies[row.army])
    return [
        str(row.rank),
        pdf.crest_of(row.look),
        name,
        about,
        record,
        points(row.points),
        points(row.opponents_points),
    ]


def standings_file(request: HttpRequest, campaign_id: UUID, ending: str) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    if ending not in ("csv", "xlsx"):
        raise not_found()
    header = ["#", _("Army"), _("Player"), _("Clan"), _("Points"), _("Wins"), _("Draws"), _("Losses"), _("Byes")]
    rows: list[list[Cell]] = [[*header, _("Opponents’ points"), _("Characters who fell"), _("Dropped out")]]
    if board.on_the_map:
        rows[0].append(_("Koku"))
    if board.has_teams:
        rows[0].append(_("Team"))
    has_victory_points = any(row.victory_points for row in board.standings)
    if has_victory_points:
        rows[0].append(_("Victory points"))
    for row in schemas.serialize_standings(board):
        who = [row.name, board.armies[row.army].player, label(board.rules.rules.clan[row.clan])]
        record = [row.wins, row.draws, row.losses, row.byes]
        dropped_out = _("yes") if row.dropped_out else ""
        rows.append([row.rank, *who, row.points, *record, row.opponents_points, row.fallen, dropped_out])
        if board.on_the_map:
            rows[-1].append(row.koku)
        if board.has_teams:
            rows[-1].append(board.teams[row.team].name if row.team in board.teams else "")
        if has_victory_points:
            rows[-1].append(row.victory_points)
    content = write_csv(rows) if ending == "csv" else write_workbook(_("Standings"), rows)
    return download(content, f"{board.circle.name} " + _("Standings"), ending)


def armies_archive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """An organiser who also plays gets each rival's file up to the last roster that they may see."""
    board = as_organiser(user_of(request), campaign_id, lock=False, ended_too=True)
    listing.read_seals(board.armies.values())
    output, hidden = io.BytesIO(), []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, army_state in enumerate(board.armies.values(), 1):
            through = board.viewer.sees_through(army_state)
            if not (board.viewer.sees_draft(army_state) or board.viewer.is_shown(army_state)):
                hidden.append(
                    _("The draft of {name} is left out, since it is hidden from you.").format(name=army_state.name)
                )
            if through:
                army = (
                    army_state.draft.as_file()
                    if board.viewer.sees_draft(army_state)
                    else seals.rosters(army_state, through)[-1].army
                )
                name = file_name(f"{number:03} {army_state.name}", "json")
                archive.writestr(name, export(army, army_state.report, "json", Printing()))
                army_state.forget_rosters()
        if hidden:
            archive.writestr("README.txt", "\n".join(hidden))
    return download(output.getvalue(), board.circle.name, "zip")
