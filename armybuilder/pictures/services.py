"""Storing a picture, and reading it for those who may see it."""

from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Sum
from django.urls import reverse

from armybuilder.accounts.models import User
from armybuilder.armies.models import Circle
from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import not_found, picture_too_big

from .models import Picture, Use
from .scaling import Scaled, scale


def read_upload(upload: UploadedFile | None) -> Scaled:
    """It is slow, so call it before taking a lock."""
    if not upload or not upload.file:
        raise Unreadable(Fault(place="file", code="missing"))
    if (upload.size or 0) > limits.PICTURE_BYTES:
        raise picture_too_big()
    return scale(upload.file)


def store(circle: Circle, author: User, scaled: Scaled, use: Use) -> Picture:
    """The caller holds the circle's lock."""
    if Picture.objects.filter(circle=circle).count() >= limits.PICTURES_PER_CAMPAIGN:
        raise Refused("too_many_pictures", limit=limits.PICTURES_PER_CAMPAIGN)
    size = len(scaled.content) + len(scaled.thumbnail)
    if settings.PICTURES_MB is not None:
        used = Picture.objects.aggregate(used=Sum("size", default=0))["used"]
        if used + size > settings.PICTURES_MB * 1024**2:
            raise Refused("no_room_for_pictures", limit=settings.PICTURES_MB)
    return Picture.objects.create(circle=circle, author=author, use=use, size=size, **scaled._asdict())


def content_for(user: User, picture_id: UUID, small: bool = False) -> bytes:
    """Every picture is a scenario's or a map's, and so for the members of its campaign."""
    pictures = Picture.objects.filter(pk=picture_id, circle__members__user=user)
    content = pictures.values_list("thumbnail" if small else "content", flat=True).first()
    if content is None:
        raise not_found()
    return bytes(content)


def url_of(picture_id: UUID) -> str:
    return reverse("api:picture", args=[picture_id])
