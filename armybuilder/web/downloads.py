"""Files as answers."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes

from armybuilder.formats.exporting import MEDIA_TYPES

_MEDIA_TYPES = {**MEDIA_TYPES, "zip": "application/zip", "png": "image/png"}


def file_name(name: str, ending: str) -> str:
    """Safe on any system, whatever the name holds."""
    stem = " ".join(re.sub(r"[^\w ()'’-]", " ", name).split())[:60].strip(" -")
    return f"{stem or 'army'}.{ending}"


def download(content: bytes, name: str, ending: str) -> HttpResponse:
    # A PDF opens in the browser, from which it is printed.
    disposition = content_disposition_header(ending != "pdf", file_name(name, ending)) or ""
    return HttpResponse(content, content_type=_MEDIA_TYPES[ending], headers={"Content-Disposition": disposition})


def file_responses(*endings: str) -> dict[tuple[int, str], OpenApiTypes]:
    """For the OpenAPI schema."""
    responses = {}
    for ending in endings:
        media_type = _MEDIA_TYPES[ending].partition(";")[0]
        responses[200, media_type] = OpenApiTypes.OBJECT if ending == "json" else OpenApiTypes.BINARY
    return responses
