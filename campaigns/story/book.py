"""The season's book. Whoever asks for it, it holds only what every member may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.accounts.services import user_of
from armybuilder.armies import listing
from armybuilder.armies.exports import asked_printing
from armybuilder.armies.in_campaign import honours, seals
from armybuilder.armies.storage import ArmyState
from armybuilder.formats import pdf
from armybuilder.pictures import services as pictures
from armybuilder.pictures.api import PhotoShape, serialize_photo
from armybuilder.pictures.models import Use
from armybuilder.rules.looks import COLOURS
from armybuilder.web.downloads import download
from armybuilder.web.markdown import markdown_blocks
from armybuilder.wording import dates
from armybuilder.wording.terms import label, office_label, points

from .. import schemas
from ..board import Board, as_member
from ..downloads import printed_standing
from ..war.papers import map_sheet
from ..war.schemas import TeamShape, serialize_teams
from . import telling
from .ending import ending_of
from .photos import PHOTO_USES

# Typst holds a part whole, and other people's PDFs get their turn between two.
_PASSAGES_IN_A_PART = 12
_ARMIES_IN_A_PART = 8
_PHOTOS_IN_A_PART = 40
# With more, the book has their thumbnails: it is joined in memory.
_MOST_LARGE_PHOTOS = 150

Part = dict[str, Any]


def _with_its_armies(board: Board, team: TeamShape) -> str:
    names = ", ".join(army_state.name for army_state in board.armies.values() if army_state.army.team_id == team.id)
    return f"{team.name}: {names}"


def _in_runs(items: list[Any], size: int) -> Iterator[list[Any]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]


class _Book:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.viewer = board.every_member
        self.small = pictures.listed(circle=board.id, use__in=PHOTO_USES).count() > _MOST_LARGE_PHOTOS
        self.albums: dict[UUID | None, list[PhotoShape]] = defaultdict(list)
        for picture in pictures.listed(circle=board.id, use__in=(Use.ARMY, Use.CAMPAIGN)):
            self.albums[picture.army_id].append(serialize_photo(picture))

    def photos(self, shapes: Iterable[PhotoShape], large: bool = False) -> list[dict[str, str]]:
        found = []
        for photo in shapes:
            if content := pictures.content_of(photo.id, small=self.small and not large):
                found.append({"svg": pdf.picture_of(content), "caption": photo.caption})
        return found

    def opening(self) -> Part:
        board, ending = self.board, ending_of(self.board)
        teams = serialize_teams(board) if board.has_teams else []
        return {
            "kind": "opening",
            "about": board.ending or _("As it stood on {day}").format(day=dates.day(timezone.localdate())),
            "cover": self.photos(self.albums[None][:1], large=True),
            "crests": [pdf.crest_of(army_state.look) for army_state in list(board.armies.values())[:12]],
            "introduction": markdown_blocks(board.campaign.introduction),
            "podium": [
                {"place": one.place, "name": one.name, "player": one.player, "crest": pdf.crest_of(one.look)}
                for one in (ending.podium if ending.final else ())
            ],
            "records": [(one.title, ", ".join(one.names), str(one.value)) for one in ending.records],
            "columns": ["#", _("Army"), _("W–D–L"), _("Points"), _("Opponents’ points")],
            "standings": [printed_standing(board, row) for row in schemas.serialize_standings(board)],
            "teams": [
                (str(one.rank), _with_its_armies(board, one), points(round(one.mean_points, 2))) for one in teams
            ],
            "map": map_sheet(board, 0) if board.on_the_map else None,
        }

    def battle(self, battle: telling.BattleInStory) -> dict[str, Any]:
        reports = []
        for report in battle.reports:
            honour = report.honour_name and _("★ Distinguished: {name}").format(name=report.honour_name)
            written = {"blocks": markdown_blocks(report.text), "by": f"{report.author}, {report.name}"}
            reports.append(written | {"honour": honour, "colour": COLOURS[report.colour]})
        return {
            "name": battle.name,
            "about": " · ".join(filter(None, (battle.scenario, dates.day(battle.date)))),
            "crests": [[pdf.crest_of(one.look) for one in side[:3]] for side in battle.sides],
            "claims": " · ".join(battle.claims),
            "outcome": battle.outcome,
            "facts": [*battle.conquests, *(f"† {death}" for death in battle.deaths)],
            "summary": markdown_blocks(battle.summary),
            "reports": reports,
            "photos": self.photos(battle.photos),
        }

    def rounds(self) -> Iterator[Part]:
        by_round = defaultdict(list)
        for passage in telling.passages(self.board, newest_first=False):
            by_round[passage.round.number].append(passage)
        for passages in by_round.values():
            for run in _in_runs(passages, _PASSAGES_IN_A_PART):
                [round_] = telling.tell(self.board, self.viewer, run)
                has_map = round_.begins and self.board.on_the_map
                yield {
                    "kind": "round",
                    "name": round_.name if round_.begins else "",
                    "date": dates.day(round_.date),
                    "dispatch": markdown_blocks(round_.dispatch),
                    "map": map_sheet(self.board, round_.number) if has_map else None,
                    "cessions": round_.cessions,
                    "battles": list(map(self.battle, round_.battles)),
                }

    def army(self, army_state: ArmyState) -> dict[str, Any]:
        through = self.viewer.sees_through(army_state)
        rosters = seals.rosters(army_state, through) if through else []
        units, changes, fallen = [], [], []
        for roster in rosters:
            army, when = roster.army, _("battle {number}").format(number=roster.number)
            if roster.number > 1 and (found := seals.changes_to(army_state, army, roster.number - 1)):
                changes.append((_("Battle {number}").format(number=roster.number), [one.message for one in found]))
            for one in army.characters:
                if one.id in (roster.fallen or ()):
                    fallen.append(f"† {one.tag}, {office_label(army.rules, one.office)} · {when}")
            if roster.number == 1:
                units = [f"{unit.tag} ({unit.figures} × {label(army.rules.troop[unit.troop])})" for unit in army.units]
                units += [f"{one.tag} ({office_label(army.rules, one.office)})" for one in army.characters]
        won = honours.honours_through(army_state, through)
        army_state.forget_rosters()
        return {
            "name": army_state.name,
            "about": f"{label(self.board.rules.rules.clan[army_state.heading.clan])} · {army_state.player}",
            "crest": pdf.crest_of(army_state.look),
            "colour": COLOURS[army_state.look.colour],
            "hidden": _("Its rosters are not revealed.") if army_state.sealed and not rosters else "",
            "units": units,
            "changes": changes,
            "fallen": fallen,
            "honours": [f"★ {one.name} · " + _("battle {number}").format(number=one.roster) for one in won],
            "photos": self.photos(self.albums[army_state.id]),
        }

    def parts(self) -> Iterator[Part]:
        yield self.opening()
        yield from self.rounds()
        listing.read_seals(self.board.armies.values())
        ranked = [self.board.armies[row.army] for row in self.board.standings]
        for number, run in enumerate(_in_runs(ranked, _ARMIES_IN_A_PART)):
            yield {"kind": "armies", "first": number == 0, "armies": list(map(self.army, run))}
        for number, run in enumerate(_in_runs(self.albums[None][1:], _PHOTOS_IN_A_PART)):
            yield {"kind": "photos", "first": number == 0, "photos": self.photos(run)}


def book_pdf(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    board, paper = as_member(user_of(request), campaign_id), asked_printing(request).paper
    words = {
        "standings": _("Standings"),
        "records": _("The season’s records"),
        "teams": _("Teams"),
        "mean_points": _("Points per army"),
        "armies": _("Armies"),
        "first_roster": _("Its first roster"),
        "changes": _("How it changed"),
        "fallen": _("Roll of the fallen"),
        "honours": _("Honours"),
        "photos": _("Photos"),
    }
    documents, page = [], 1
    for part in _Book(board).parts():
        book = part | {"campaign": board.circle.name, "words": words, "page": page}
        documents.append(pdf.typeset("book", paper, book=book))
        page += pdf.count_pages(documents[-1])
    return download(pdf.joined(documents), board.circle.name, "pdf")
