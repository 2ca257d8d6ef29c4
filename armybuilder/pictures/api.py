"""What the routes that take or show pictures share."""

import datetime
from typing import Any
from uuid import UUID

from pydantic import Field

from armybuilder.rules.values import Value
from armybuilder.web.api import Page

from .models import Picture
from .services import url_of


def _upload(**more: dict[str, str]) -> dict[str, Any]:
    file = {"type": "string", "format": "binary", "description": "A JPEG, PNG or WebP."}
    return {"multipart/form-data": {"type": "object", "properties": {"file": file, **more}, "required": ["file"]}}


# For the OpenAPI schema: the body of a route that takes a picture.
UPLOAD = _upload()
UPLOAD_WITH_CAPTION = _upload(caption={"type": "string"})


class PhotoShape(Value):
    id: UUID
    url: str = Field(description="A path on the site. With `?size=small`, its thumbnail.")
    caption: str
    author: str
    created: datetime.datetime


class PhotoPage(Page[PhotoShape]):
    pass


def serialize_photo(picture: Picture, public_token: str = "") -> PhotoShape:
    return PhotoShape(
        id=picture.pk,
        url=url_of(picture.pk, public_token),
        caption=picture.caption,
        author=picture.author.username,
        created=picture.created,
    )
