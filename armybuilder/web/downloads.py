"""Files as answers."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from armybuilder.formats.exporting import MEDIA_TYPES


def file_name(name: str, ending: str) -> str:
    """Safe on any system, whatever the name holds."""
    stem = " ".join(re.sub(r"[^\w ()'’-]", " ", name).split())[:60].strip(" -")
    return f"{stem or 'army'}.{ending}"


def download(content: bytes, name: str, ending: str) -> HttpResponse:
    # A PDF opens in the browser, from which it is printed.
    disposition = content_disposition_header(ending != "pdf", file_name(name, ending)) or ""
    kind = MEDIA_TYPES.get(ending, "application/zip")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
