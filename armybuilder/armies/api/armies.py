"""An account's armies, each as a whole."""

from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from armybuilder.rules import references
from armybuilder.rules.army import Army
from armybuilder.rules.edits.base import require_known
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged
from armybuilder.web.errors import Failure

from .. import access, services
from ..models import Shelf
from ..storage import ArmyState, load
from .schemas import ArmyPage, NewArmy, StoredArmy, serialize_army

_SHELF = OpenApiParameter("shelf", str, enum=Shelf.values, default=Shelf.ACTIVE.value)
_SEARCH = OpenApiParameter("q", str, description="Words of the army's, general's, clan's, units' or characters' names.")
_IF_MATCH = OpenApiParameter("If-Match", str, "header", required=True, description="The ETag that was read.")


def army_answer(army_state: ArmyState, status: int = 200) -> HttpResponse:
    headers = {"ETag": services.etag(army_state)}
    if status == 201:
        headers["Location"] = reverse("api:army", args=[army_state.id])
    return answer(serialize_army(army_state), status, headers)


class Armies(Endpoint):
    sends_etag = ("POST",)

    @described(
        "list_armies", "List your armies", gives={200: ArmyPage}, errors=[404], parameters=[PAGE, _SHELF, _SEARCH]
    )
    def get(self, request: Request) -> HttpResponse:
        shelf = request.query_params.get("shelf", Shelf.ACTIVE)
        require_known("shelf", shelf, Shelf.values)
        armies = access.my_armies(self.user, shelf, request.query_params.get("q", ""))
        return paged(request, armies, ArmyPage, lambda rows: list(map(serialize_army, load(rows))))

    @described("create_army", "Store an army file, legal or not", body=Army, gives={201: StoredArmy}, errors=[409])
    def post(self, request: Request) -> HttpResponse:
        return army_answer(services.create(self.user, references.read_army(body_of(request))), 201)


class StartArmy(Endpoint):
    sends_etag = ("POST",)

    @described(
        "start_army", "Start an army with its Base filled in", body=NewArmy, gives={201: StoredArmy}, errors=[409]
    )
    def post(self, request: Request) -> HttpResponse:
        data = read(NewArmy, body_of(request))
        return army_answer(services.start(self.user, data.clan, data.name), 201)


class OneArmy(Endpoint):
    sends_etag = ("GET", "PUT")
    honours_if_match = ("DELETE",)

    @described("read_army", "Read an army and its report", gives={200: StoredArmy}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        return army_answer(access.read_army(self.user, army_id))

    @described(
        "replace_army",
        "Replace an army",
        body=Army,
        gives={200: StoredArmy},
        errors=[404, 409, 412, 428],
        parameters=[_IF_MATCH],
    )
    def put(self, request: Request, army_id: UUID) -> HttpResponse:
        access.as_owner(self.user, army_id, lock=False)
        if not (tags := request.headers.get("If-Match")):
            raise Failure(428, "if_match_required", _("Send the ETag that you read, in an If-Match header."))
        return army_answer(services.replace(self.user, army_id, references.read_army(body_of(request)), tags))

    @described("delete_army", "Delete an army; it can be restored", gives={204: None}, errors=[404, 409, 412])
    def delete(self, request: Request, army_id: UUID) -> HttpResponse:
        services.shelve(self.user, army_id, Shelf.DELETED, request.headers.get("If-Match", "*"))
        return HttpResponse(status=204)


class Duplicate(Endpoint):
    sends_etag = ("POST",)

    @described("duplicate_army", "Copy an army", gives={201: StoredArmy}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        return army_answer(services.duplicate(self.user, army_id), 201)


class Archive(Endpoint):
    sends_etag = ("POST",)

    @described("archive_army", "Archive an army", gives={200: StoredArmy}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        return army_answer(services.shelve(self.user, army_id, Shelf.ARCHIVED))


class Restore(Endpoint):
    sends_etag = ("POST",)

    @described("restore_army", "Bring back an archived or deleted army", gives={200: StoredArmy}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        return army_answer(services.shelve(self.user, army_id, Shelf.ACTIVE))
