"""Two rosters side by side."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.changes import Change
from armybuilder.rules.muster import muster_of
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, described

from .. import comparing, miniatures
from .history import RosterShape, serialize_roster
from .muster import ArmyMuster, serialize_muster

_NEWEST = "By default, the newest that you may see."


class Comparison(Value):
    rosters: list[RosterShape] = Field(description="This army's, then the other's. Both are without their notes.")
    musters: list[ArmyMuster] = Field(description="In the same order.")
    changes: list[Change] = Field(description="What would turn the first into the second.")


class Compare(Endpoint):
    @described(
        "compare_armies",
        "Two rosters side by side",
        gives={200: Comparison},
        errors=[404],
        parameters=[
            OpenApiParameter("with", str, required=True, description="The other army's id, or its share link."),
            OpenApiParameter("battle", int, description=f"The number of this army's roster. {_NEWEST}"),
            OpenApiParameter("with_battle", int, description=f"The number of the other's roster. {_NEWEST}"),
        ],
    )
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        query = comparing.read_query(request.query_params)
        one = comparing.find_roster(self.user, army_id, query.battle)
        if not query.other:
            raise Unreadable(Fault(place="with", code="missing"))
        other = comparing.find_other_roster(self.user, query.other, query.with_battle)
        musters = []
        for side in (one, other):
            collection = miniatures.collection_for(self.user, side.army_state)
            musters.append(serialize_muster(muster_of(side.roster.army, collection)))
        comparison = Comparison(
            rosters=[serialize_roster(side.roster) for side in (one, other)],
            musters=musters,
            changes=comparing.changes_of(one, other),
        )
        return answer(comparison)
