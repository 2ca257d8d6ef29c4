from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from armybuilder.views.api import Endpoint
from armybuilder.web.api import described

from . import services

# For the OpenAPI schema: the body of a route that takes a picture.
UPLOAD = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"file": {"type": "string", "format": "binary", "description": "A JPEG, PNG or WebP."}},
        "required": ["file"],
    }
}


class OnePicture(Endpoint):
    @described(
        "read_picture",
        "A picture, as a JPEG",
        gives={(200, "image/jpeg"): OpenApiTypes.BINARY},
        errors=[404],
        parameters=[OpenApiParameter("size", str, enum=["small"], description="Its thumbnail.")],
    )
    def get(self, request: Request, picture_id: UUID) -> HttpResponse:
        content = services.content_for(self.user, picture_id, small=request.GET.get("size") == "small")
        # A picture never changes, but may be removed, and the next user of this browser may not see it.
        headers = {"Cache-Control": "private, max-age=3600", "Vary": "Cookie, Authorization"}
        return HttpResponse(content, content_type="image/jpeg", headers=headers)


urlpatterns = [path("pictures/<uuid:picture_id>/", OnePicture.as_view(), name="picture")]
