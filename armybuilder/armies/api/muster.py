"""The miniatures that an army needs, and those that its player owns."""

from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.muster import Collection, Muster, muster_of
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from .. import access, miniatures


class MusteredTroop(Value):
    troop: str
    figures: int
    short: int = Field(description="0 without a collection, and for anyone but the army's player.")


class MusteredWork(Value):
    work: str
    pieces: int
    short: int


class ArmyMuster(Value):
    figures: int = Field(description="In all units.")
    troops: list[MusteredTroop]
    works: list[MusteredWork]
    characters: int = Field(description="On the field. They are not among the figures.")


def serialize_muster(muster: Muster) -> ArmyMuster:
    return ArmyMuster.model_validate(muster, from_attributes=True)


class ReadMuster(Endpoint):
    @described("read_muster", "Figures by troop, and what is short", gives={200: ArmyMuster}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state = access.read_army(self.user, army_id)
        return answer(serialize_muster(muster_of(army_state.draft, miniatures.collection_for(self.user, army_state))))


class MyCollection(Endpoint):
    @described("read_collection", "The miniatures that you own", gives={200: Collection})
    def get(self, request: Request) -> HttpResponse:
        return answer(miniatures.collection_of(self.user))

    @described("replace_collection", "Replace your collection", body=Collection, gives={200: Collection})
    def put(self, request: Request) -> HttpResponse:
        collection = read(Collection, body_of(request))
        miniatures.replace(self.user, collection)
        return answer(collection)
