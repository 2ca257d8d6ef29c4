from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework.request import Request

from armybuilder.accounts import throttling
from armybuilder.pictures import services as pictures
from armybuilder.pictures.api import UPLOAD_WITH_CAPTION, PhotoPage, PhotoShape, serialize_photo
from armybuilder.pictures.models import Use
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from armybuilder.web.errors import not_found

from .. import photos

_JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}
_SIZE = OpenApiParameter("size", str, enum=["small"], description="Its thumbnail.")


def _jpeg(request: Request, picture_id: UUID) -> HttpResponse:
    content = pictures.content_of(picture_id, small=request.GET.get("size") == "small")
    if content is None:
        raise not_found()
    # A picture never changes, but may be removed, and the next user of this browser may not see it.
    headers = {"Cache-Control": "private, max-age=3600", "Vary": "Cookie, Authorization"}
    return HttpResponse(content, content_type="image/jpeg", headers=headers)


class OnePicture(Endpoint):
    @described("read_picture", "A picture, as a JPEG", gives=_JPEG, errors=[404], parameters=[_SIZE])
    def get(self, request: Request, picture_id: UUID) -> HttpResponse:
        return _jpeg(request, photos.find_picture(self.user, picture_id).pk)


class PublicPicture(Endpoint):
    public = ("GET", "HEAD")
    anonymous_rate = throttling.PUBLIC_PICTURES

    @described(
        "read_public_picture", "A published campaign's", gives=_JPEG, errors=[404], parameters=[_SIZE], public=True
    )
    def get(self, request: Request, token: str, picture_id: UUID) -> HttpResponse:
        return _jpeg(request, photos.find_public_picture(token, picture_id).pk)


class Photos(Endpoint):
    takes_a_file = True
    handles_key = True
    use: Use

    @described("", "Its photos, oldest first", gives={200: PhotoPage}, errors=[404])
    def get(self, request: Request, **address: Any) -> HttpResponse:
        album = photos.find_album(self.user, self.use, *address.values())
        return answer(PhotoPage(results=list(map(serialize_photo, album.photos))))

    @described("", "Add a photo", body=UPLOAD_WITH_CAPTION, gives={201: PhotoShape}, errors=[404, 409])
    def post(self, request: Request, **address: Any) -> HttpResponse:
        album = photos.as_contributor(self.user, self.use, *address.values())
        data = read(photos.NewCaption, {"caption": request.POST.get("caption", "")})
        scaled = pictures.read_upload(request.FILES.get("file"))

        def respond() -> HttpResponse:
            return answer(serialize_photo(photos.add(self.user, self.use, album.subject_id, scaled, data)), 201)

        return self.respond_once(respond, scaled.thumbnail)


def _named(use: Use) -> Any:
    """Each route's operations need names of their own."""
    return extend_schema_view(
        get=extend_schema(operation_id=f"list_{use}_photos"), post=extend_schema(operation_id=f"add_{use}_photo")
    )


@_named(Use.BATTLE)
class BattlePhotos(Photos):
    use = Use.BATTLE


@_named(Use.ARMY)
class ArmyPhotos(Photos):
    use = Use.ARMY


@_named(Use.CAMPAIGN)
class CampaignPhotos(Photos):
    use = Use.CAMPAIGN


class OnePhoto(Endpoint):
    @described("change_caption", "Change its caption", body=photos.NewCaption, gives={200: PhotoShape}, errors=[404])
    def post(self, request: Request, photo_id: UUID) -> HttpResponse:
        photos.as_editor(self.user, photo_id)
        photos.change_caption(self.user, photo_id, read(photos.NewCaption, body_of(request)))
        return answer(serialize_photo(photos.as_editor(self.user, photo_id)))

    @described("remove_photo", "Remove it for good", gives={204: None}, errors=[404])
    def delete(self, request: Request, photo_id: UUID) -> HttpResponse:
        photos.remove(self.user, photo_id)
        return HttpResponse(status=204)
