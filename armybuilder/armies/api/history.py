"""An army's earlier rosters, as far as the caller may see them."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.army import Army
from armybuilder.rules.careers import Career, Spending, spending
from armybuilder.rules.changes import Change
from armybuilder.rules.report import Problem, Report
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, described

from .. import access
from ..in_campaign import honours, seals
from ..in_campaign.seals import Roster
from ..storage import ArmyState


class RosterShape(Value):
    number: int
    sealed: bool
    battle: UUID | None
    army: Army = Field(description="The roster alone: `battles` is empty.")
    report: Report
    fallen: tuple[str, ...] | None = Field(description="Null until the battle has its result.")
    conflicts: list[Problem] = Field([], description="Errors that it has gained through corrections of earlier ones.")


def serialize_roster(roster: Roster) -> RosterShape:
    return RosterShape(
        number=roster.number,
        sealed=roster.seal is not None,
        battle=roster.seal.battle_id if roster.seal else None,
        army=roster.army.but(battles=(), corrections=Army.model_fields["corrections"].default),
        report=roster.report,
        fallen=roster.fallen,
    )


class HonourShape(Value):
    battle: int
    subject: str
    name: str


class History(Value):
    name: str
    rosters: list[RosterShape] = Field(description="Oldest first; the draft, if you may see it, is last.")
    superseded: list[RosterShape] = Field(description="Earlier versions of sealed rosters that were corrected.")
    careers: list[Career]
    honours: list[HonourShape]
    spending: list[Spending]


def history_of(army_state: ArmyState, through: int, notes: bool = False) -> History:
    rows = seals.seal_rows(army_state, through)
    rosters = seals.rosters(army_state, through, rows, notes)
    won = honours.honours_through(army_state, through)
    return History(
        name=army_state.name,
        rosters=[serialize_roster(roster).but(conflicts=seals.conflicts(army_state, roster)) for roster in rosters],
        superseded=[serialize_roster(roster) for roster in seals.earlier_versions(army_state, rows, notes)],
        careers=honours.careers_of(army_state, rosters, won),
        honours=[HonourShape(battle=one.roster, subject=one.subject, name=one.name) for one in won],
        spending=[spending(roster.army, roster.report) for roster in rosters],
    )


class ArmyHistory(Endpoint):
    @described("read_history", "Each battle's roster as played, and careers", gives={200: History}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state, viewer = access.find_army(self.user, army_id)
        return answer(history_of(army_state, viewer.sees_through(army_state), viewer.sees_notes(army_state)))


class Shared(Endpoint):
    public = ("GET", "HEAD")

    @described("read_shared_army", "An army that its owner shares", gives={200: History}, errors=[404], public=True)
    def get(self, request: Request, token: str) -> HttpResponse:
        army_state = access.shared_army(token)
        return answer(history_of(army_state, army_state.draft.battle))


class Changes(Value):
    changes: list[Change]


class ArmyChanges(Endpoint):
    @described(
        "read_changes",
        "What changed between two rosters",
        gives={200: Changes},
        errors=[404],
        parameters=[
            OpenApiParameter("from", int, description="A battle's number; by default, the one before `to`."),
            OpenApiParameter(
                "to", str, description="A battle's number, or `next` for the draft, which is the default."
            ),
        ],
    )
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state, viewer = access.find_army(self.user, army_id)
        since, roster = seals.compared(army_state, viewer.sees_through(army_state), request.query_params)
        return answer(Changes(changes=seals.changes_to(army_state, roster.army, since)))
