"""A round as one PDF: pairings, the map, briefings, rosters and result slips."""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.armies import listing
from armybuilder.armies.exports import asked_printing
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.seals import Roster
from armybuilder.armies.storage import ArmyState
from armybuilder.formats import pdf
from armybuilder.rules.refusals import Refused
from armybuilder.web.downloads import download, file_name
from armybuilder.wording.refusals import refusal_message
from battles import sight
from battles.battle_states import BattleState, marked_names
from battles.models import State
from battles.scenarios import objectives
from battles.scenarios.papers import briefings

from . import announcements, rounds
from .board import Board, round_name
from .war.papers import sheet_for_round

# Other people's PDFs get their turn between the parts of a round's.
_SHEETS_IN_A_PART = 8
# The PDF of more takes some seconds, so its page shows the progress.
BATTLES_PRINTED_AT_ONCE = 12


def _roster_for(board: Board, battle_state: BattleState, army_state: ArmyState) -> Roster | None:
    """The sealed one or, for a battle still to come, the draft."""
    if battle_state.seal_of(army_state):
        return sight.visible_roster(board.viewer, battle_state, army_state)
    coming = battle_state.battle.state != State.FINISHED and board.viewer.sees_draft(army_state)
    number = army_state.battle
    return seals.roster_numbered(army_state, number, number, notes=True) if coming else None


def _slip_side(battle_state: BattleState, army_state: ArmyState, roster: Roster | None) -> dict[str, Any]:
    own_objectives = objectives.open_to(battle_state.battle, battle_state.side_of(army_state.id))
    return {
        "objectives": [text for _place, text in own_objectives],
        "name": army_state.name,
        "crest": pdf.crest_of(army_state.look),
        "characters": roster and [one.tag for one in roster.army.characters if one.fielded],
        "units": roster and [unit.number for unit in roster.army.units],
    }


def _parts(request: HttpRequest, round_id: UUID) -> tuple[str, list[dict[str, Any]]]:
    """The document's name, and what Typst is given for each part of it."""
    board, round_ = rounds.find_round(user_of(request), round_id)
    board.viewer.require_organiser()
    listing.read_seals(board.armies.values())
    battles, rosters, hidden = [], [], []
    for battle_state in board.battles_in(round_):
        own = [(army_state, _roster_for(board, battle_state, army_state)) for army_state in battle_state.armies]
        for army_state, roster in own:
            if roster:
                army = pdf.army_data(roster.army, roster.report, byline=army_state.byline)
                if not roster.seal and not army_state.army.submitted:
                    army["about"] += " · " + _("draft")
                rosters.append(army)
                army_state.forget_rosters()
            elif not battle_state.battle.forfeit:
                hidden.append(
                    _("The roster of {name} is left out, since it is hidden from you.").format(name=army_state.name)
                )
        battles.append(
            {
                "title": announcements.pairing_of(battle_state),
                "name": battle_state.battle.shown_name,
                "scenario": battle_state.battle.scenario and battle_state.battle.scenario.scenario.name,
                "place": announcements.where_and_when(battle_state.battle),
                "claims": announcements.claims_of(battle_state),
                "players": ", ".join(army_state.player for army_state in battle_state.armies),
                "sides": list(map(marked_names, battle_state.sides)),
                "armies": [_slip_side(battle_state, army_state, roster) for army_state, roster in own],
            }
        )
    words = {
        "pairings": _("Pairings"),
        "slips": _("Result slips"),
        "winner": _("Who won"),
        "objectives": _("Objectives"),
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
    sheets = [("briefings", one) for one in briefings(board.battles_in(round_), board.rules.rules)]
    sheets += [("rosters", one) for one in rosters]
    parts = []
    for start in range(0, max(len(sheets), 1), _SHEETS_IN_A_PART):
        end = start + _SHEETS_IN_A_PART
        part: dict[str, Any] = {"briefings": [], "rosters": [], "first": start == 0, "last": end >= len(sheets)}
        for kind, sheet in sheets[start:end]:
            part[kind].append(sheet)
        parts.append(printed | part)
    parts[0]["map"] = sheet_for_round(board, board.battles_in(round_))
    return f"{board.circle.name} {round_name(round_)}", parts


def round_pdf(request: HttpRequest, round_id: UUID) -> HttpResponse:
    name, parts = _parts(request, round_id)
    paper = asked_printing(request).paper
    documents = [pdf.typeset("round", paper, round=part) for part in parts]
    return download(pdf.joined(documents), name, "pdf")


def _line(**fields: object) -> str:
    return json.dumps(fields) + "\n"


def _progress(name: str, parts: list[dict[str, Any]], paper: pdf.Paper) -> Iterator[str]:
    documents: list[bytes] = []
    try:
        for part in parts:
            yield _line(done=len(documents), of=len(parts))
            documents.append(pdf.typeset("round", paper, round=part))
    except Refused as refused:
        yield _line(error=refusal_message(refused))
        return
    yield _line(name=file_name(name, "pdf"), file=b64encode(pdf.joined(documents)).decode())


def round_pdf_with_progress(request: HttpRequest, round_id: UUID) -> StreamingHttpResponse:
    """For `round_papers.js`: a line of JSON before each part, and the file in the last line.

    It is one request, so it needs no stored job, and a proxy that waits for bytes does not give up on it.
    """
    name, parts = _parts(request, round_id)
    lines = _progress(name, parts, asked_printing(request).paper)
    # Compression and nginx's buffer would each hold the lines back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(lines, content_type="application/x-ndjson", headers=headers)
