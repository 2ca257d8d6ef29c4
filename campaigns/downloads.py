"""A campaign as files, for pages and API alike. Each holds only what its reader may see."""

import io
import zipfile
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.armies.access import Viewer
from armybuilder.armies.exports import asked_printing
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.chronicle import Chronicle, ChronicleEntry
from armybuilder.armies.in_campaign.seals import Roster
from armybuilder.armies.storage import ArmyState
from armybuilder.formats import pdf
from armybuilder.formats.exporting import Printing, export
from armybuilder.formats.spreadsheets import write_csv
from armybuilder.formats.workbook import Cell, write_workbook
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.web.downloads import download, file_name
from armybuilder.web.errors import not_found
from armybuilder.web.tags import markdown_blocks
from armybuilder.wording import dates
from armybuilder.wording.terms import label, office_label, points, signed
from battles import battle_states
from battles.battle_states import BattleState, marked_name, marked_names, names
from battles.models import State

from . import announcements, rounds, schemas
from .board import Board, as_member, as_organiser, round_name

# Far more than a club's campaign has, and few enough to typeset within seconds.
MOST_EVENTS = 3000
# Other people's PDFs get their turn between the parts of a round's.
_ROSTERS_IN_A_PART = 8


def _roster_for(board: Board, battle_state: BattleState, army_state: ArmyState) -> Roster | None:
    """The sealed one or, for a battle still to come, the draft."""
    if battle_state.seal_of(army_state):
        return battle_states.visible_roster(board.viewer, battle_state, army_state)
    coming = battle_state.battle.state != State.FINISHED and board.viewer.sees_draft(army_state)
    number = army_state.draft.battle
    return seals.roster_numbered(army_state, number, number, notes=True) if coming else None


def _slip_side(army_state: ArmyState, roster: Roster | None) -> dict[str, Any]:
    return {
        "name": army_state.name,
        "characters": roster and [one.tag for one in roster.army.characters if one.fielded],
        "units": roster and [unit.number for unit in roster.army.units],
    }


def round_pdf(request: HttpRequest, round_id: UUID) -> HttpResponse:
    board, round_ = rounds.find_round(user_of(request), round_id)
    board = as_organiser(user_of(request), board.id, lock=False, ended_too=True)
    battles, rosters, hidden = [], [], []
    for battle_state in board.battles_in(round_):
        own = [(army_state, _roster_for(board, battle_state, army_state)) for army_state in battle_state.armies]
        for army_state, roster in own:
            if roster:
                army = pdf.army_data(roster.army, roster.report)
                if not roster.seal and not army_state.army.submitted:
                    army["about"] += " · " + _("draft")
                rosters.append(army)
            elif not battle_state.battle.forfeit:
                hidden.append(
                    _("The roster of {name} is left out, since it is hidden from you.").format(name=army_state.name)
                )
        battles.append(
            {
                "title": announcements.pairing_of(battle_state),
                "name": battle_state.battle.name,
                "place": battle_state.battle.place,
                "players": ", ".join(army_state.player for army_state in battle_state.armies),
                "sides": list(map(marked_names, battle_state.sides)),
                "armies": [_slip_side(army_state, roster) for army_state, roster in own],
            }
        )
    words = {
        "pairings": _("Pairings"),
        "slips": _("Result slips"),
        "winner": _("Who won"),
        "draw": _("A draw"),
        "fallen": _("Characters who fell"),
        "general": _("The general fell"),
        "losses": _("Figures lost:"),
        "signature": _("Signature"),
    }
    printed = {
        "campaign": board.circle.name,
        "name": round_name(round_),
        "when": announcements.when(round_),
        "byes": announcements.byes(board, round_),
        "battles": battles,
        "hidden": hidden,
        "words": words,
    }
    paper = asked_printing(request).paper
    parts = []
    for start in range(0, max(len(rosters), 1), _ROSTERS_IN_A_PART):
        end = start + _ROSTERS_IN_A_PART
        part = {**printed, "rosters": rosters[start:end], "first": start == 0, "last": end >= len(rosters)}
        parts.append(pdf.typeset("round", paper, round=part))
    content = pdf.joined(parts)
    return download(content, f"{board.circle.name} {round_name(round_)}", "pdf")


def _fallen(board: Board, viewer: Viewer) -> list[str]:
    return [
        f"† {one.tag}, {office_label(board.rules.rules, one.office)} · {army_state.name} · "
        + _("battle {number}").format(number=number)
        for army_state in board.armies.values()
        for number, battle in enumerate(army_state.draft.battles[: viewer.sees_through(army_state)], 1)
        for one in battle.characters
        if one.id in battle.fallen
    ]


def _told(battle_state: BattleState) -> dict[str, Any]:
    battle = battle_state.battle
    tell = announcements.outcome_of if battle.state == State.FINISHED else announcements.pairing_of
    return {
        "outcome": tell(battle_state),
        "about": " · ".join(filter(None, (battle.name, battle.place, dates.day(battle.date)))),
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
    viewer: Viewer = board.every_member
    events = _entries(board, viewer)
    warning = ""
    if asked.version == "own":
        viewer = board.viewer
        for_members, events = events, _entries(board, viewer)
        if events != for_members:
            warning = _("Not for passing round: it holds rolls or rosters that are hidden from other players.")
    ended = _("The campaign is over. First place: {names}.").format(names=names(board.leaders))
    story = {
        "campaign": board.circle.name,
        "about": ended if board.circle.ended else dates.day(timezone.localdate()),
        "warning": warning,
        "columns": ["#", _("Army"), _("W–D–L"), _("Points"), _("Opponents’ points")],
        "standings": [_printed_standing(board, row) for row in schemas.serialize_standings(board)],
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


def _printed_standing(board: Board, row: schemas.StandingShape) -> list[str]:
    awards = (f"{signed(award.points)} {award.reason}" for award in row.awards)
    who = [label(board.rules.rules.clan[row.clan]), board.armies[row.army].player]
    about = " · ".join([*who, *announcements.byes_taken(row), *awards])
    record = f"{row.wins}–{row.draws}–{row.losses}"
    name = marked_name(board.armies[row.army])
    return [str(row.rank), name, about, record, points(row.points), points(row.opponents_points)]


def standings_file(request: HttpRequest, campaign_id: UUID, ending: str) -> HttpResponse:
    board = as_member(user_of(request), campaign_id)
    if ending not in ("csv", "xlsx"):
        raise not_found()
    header = ["#", _("Army"), _("Player"), _("Clan"), _("Points"), _("Wins"), _("Draws"), _("Losses"), _("Byes")]
    rows: list[list[Cell]] = [[*header, _("Opponents’ points"), _("Characters who fell"), _("Dropped out")]]
    for row in schemas.serialize_standings(board):
        who = [row.name, board.armies[row.army].player, label(board.rules.rules.clan[row.clan])]
        record = [row.wins, row.draws, row.losses, row.byes]
        dropped_out = _("yes") if row.dropped_out else ""
        rows.append([row.rank, *who, row.points, *record, row.opponents_points, row.fallen, dropped_out])
    content = write_csv(rows) if ending == "csv" else write_workbook(_("Standings"), rows)
    return download(content, f"{board.circle.name} " + _("Standings"), ending)


def armies_archive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """An organiser who also plays gets each rival's file up to the last roster that they may see."""
    board = as_organiser(user_of(request), campaign_id, lock=False, ended_too=True)
    output, hidden = io.BytesIO(), []
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, army_state in enumerate(board.armies.values(), 1):
            through = board.viewer.sees_through(army_state)
            if not board.viewer.sees_draft(army_state):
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
        if hidden:
            archive.writestr("README.txt", "\n".join(hidden))
    return download(output.getvalue(), board.circle.name, "zip")
