"""Storing a picture. Who may add or see one is for the apps above to say."""

from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet, Sum
from django.urls import reverse

from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import picture_too_big

from .models import Picture, Use
from .scaling import Scaled, scale


def read_upload(upload: UploadedFile | None) -> Scaled:
    """It is slow, so call it before taking a lock."""
    if not upload or not upload.file:
        raise Unreadable(Fault(place="file", code="missing"))
    if (upload.size or 0) > limits.PICTURE_BYTES:
        raise picture_too_big()
    return scale(upload.file)


def store(circle_id: UUID | None, author: User, scaled: Scaled, use: Use, **fields: object) -> Picture:
    """The caller holds the circle's lock or, without one, the author's."""
    if circle_id:
        if Picture.objects.filter(circle=circle_id).count() >= limits.PICTURES_PER_CAMPAIGN:
            raise Refused("too_many_pictures", limit=limits.PICTURES_PER_CAMPAIGN)
    elif Picture.objects.filter(circle=None, author=author).count() >= limits.PHOTOS_OUTSIDE_CAMPAIGNS:
        raise Refused("too_many_own_photos", limit=limits.PHOTOS_OUTSIDE_CAMPAIGNS)
    size = len(scaled.content) + len(scaled.thumbnail)
    if settings.PICTURES_MB is not None:
        used = Picture.objects.aggregate(used=Sum("size", default=0))["used"]
        if used + size > settings.PICTURES_MB * 1024**2:
            raise Refused("no_room_for_pictures", limit=settings.PICTURES_MB)
    return Picture.objects.create(circle_id=circle_id, author=author, use=use, size=size, **scaled._asdict(), **fields)


def copy(picture_id: UUID | None, circle_id: UUID) -> UUID | None:
    """It stays its author's."""
    picture = Picture.objects.filter(pk=picture_id).first() if picture_id else None
    if not picture:
        return None
    scaled = Scaled(bytes(picture.content), bytes(picture.thumbnail))
    return store(circle_id, picture.author, scaled, Use(picture.use)).pk


def listed(**conditions: object) -> QuerySet[Picture]:
    """Oldest first, and without their bytes."""
    pictures = Picture.objects.filter(**conditions).select_related("author").defer("content", "thumbnail")
    return pictures.order_by("created", "pk")


def content_of(picture_id: UUID, small: bool = False) -> bytes | None:
    """None if it has just been removed."""
    content = Picture.objects.filter(pk=picture_id).values_list("thumbnail" if small else "content", flat=True).first()
    return None if content is None else bytes(content)


def url_of(picture_id: UUID, public_token: str = "") -> str:
    if public_token:
        return reverse("api:public_picture", args=[public_token, picture_id])
    return reverse("api:picture", args=[picture_id])
