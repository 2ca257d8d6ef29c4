"""The map, its provinces and its cessions."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from armybuilder.pictures.api import UPLOAD
from armybuilder.pictures.services import read_upload
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described, sent_back
from armybuilder.web.downloads import file_responses
from armybuilder.web.errors import not_found

from ...board import as_member, as_organiser
from ...consequences import Consequences
from .. import cessions, dealing, papers, provinces, schemas
from ..access import as_member_on_the_map, asked_round
from ..schemas import DrawingShape, MapShape, ProvinceStory

_ROUND = OpenApiParameter("round", int, description="After that round; 0 is the deal. By default, now.")


class TheMap(Endpoint):
    @described("read_map", "The theatre, and who holds what", gives={200: MapShape}, errors=[404], parameters=[_ROUND])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(schemas.serialize_map(as_member_on_the_map(self.user, campaign_id).war, asked_round(request)))

    @described(
        "set_up_map",
        "Switch the map on, deal again, or change the theatre",
        body=dealing.Setup,
        gives={200: MapShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_organiser(self.user, campaign_id, lock=False)
        data = read(dealing.Setup, body_of(request))
        if data.preview:
            return answer(schemas.serialize_map(dealing.previewed(board, dealing.propose(board, data))))
        dealing.set_up(self.user, campaign_id, data)
        return answer(schemas.serialize_map(as_member(self.user, campaign_id).war))

    @described("switch_map_off", "Switch it off, before any battle for it", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, campaign_id: UUID) -> HttpResponse:
        dealing.switch_off(self.user, campaign_id)
        return HttpResponse(status=204)


class MapImage(Endpoint):
    @described("draw_map", "The map as a picture", gives=file_responses("png"), errors=[404], parameters=[_ROUND])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return papers.map_png(request, campaign_id)


class OneProvince(Endpoint):
    @described("read_province", "A province of the theatre, with its story", gives={200: ProvinceStory}, errors=[404])
    def get(self, request: Request, campaign_id: UUID, province: str) -> HttpResponse:
        board = as_member_on_the_map(self.user, campaign_id)
        if province not in board.war.theatre.provinces:
            raise not_found()
        return answer(schemas.serialize_story(board, province))

    @described(
        "change_province",
        "Change the name, terrain or koku of any province of the map",
        body=provinces.ProvinceChange,
        gives={200: DrawingShape},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID, province: str) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        provinces.change_province(self.user, campaign_id, province, read(provinces.ProvinceChange, body_of(request)))
        return answer(schemas.serialize_drawing(as_member(self.user, campaign_id).war))


class Drawing(Endpoint):
    @described("read_drawing", "The whole map, shipped or own", gives={200: DrawingShape}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(schemas.serialize_drawing(as_member(self.user, campaign_id).war))

    @described(
        "draw_own_map",
        "Place the provinces and roads on an own picture",
        body=provinces.OwnMap,
        gives={200: DrawingShape},
        errors=[404, 409],
    )
    def put(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        provinces.draw(self.user, campaign_id, sent_back(provinces.OwnMap, DrawingShape, body_of(request)))
        return answer(schemas.serialize_drawing(as_member(self.user, campaign_id).war))


class MapPicture(Endpoint):
    takes_a_file = True
    handles_key = True

    @described("set_map_picture", "Bring an own picture", body=UPLOAD, gives={200: DrawingShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        scaled = read_upload(request.FILES.get("file"))

        def respond() -> HttpResponse:
            provinces.set_picture(self.user, campaign_id, scaled)
            return answer(schemas.serialize_drawing(as_member(self.user, campaign_id).war))

        return self.respond_once(respond, scaled.thumbnail)

    @described("remove_map_picture", "Remove it for good; the provinces stay", gives={204: None}, errors=[404])
    def delete(self, request: Request, campaign_id: UUID) -> HttpResponse:
        provinces.remove_picture(self.user, campaign_id)
        return HttpResponse(status=204)


class Cessions(Endpoint):
    @described(
        "cede", "Preview or make a cession", body=cessions.NewCession, gives={200: Consequences}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        return answer(cessions.cede(self.user, campaign_id, read(cessions.NewCession, body_of(request))))
