"""Armies out of files and lists, and into them."""

from base64 import b64decode
from typing import Annotated, Any, get_args
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from armybuilder.formats import pdf
from armybuilder.formats.exporting import MEDIA_TYPES
from armybuilder.formats.importing import Preview, preview_new_army, text_of
from armybuilder.formats.lists.choices import Choices
from armybuilder.formats.lists.overview import Overview
from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.changes import Change
from armybuilder.rules.reading import Fault, Unreadable, read, shown
from armybuilder.rules.report import Report
from armybuilder.rules.values import Flag, Key
from armybuilder.views.api import Endpoint
from armybuilder.web.api import JsonParser, answer, body_of, described
from armybuilder.web.downloads import file_responses
from armybuilder.web.errors import unreadable
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.problems import report_on

from .. import access, exports, imports, services
from ..storage import ArmyState

PAPER = OpenApiParameter("paper", str, enum=get_args(pdf.Paper), description="For a PDF.")
_ANY_FILE = file_responses(*MEDIA_TYPES)
_EXPORT = [
    OpenApiParameter("ending", str, "path", enum=list(MEDIA_TYPES)),
    OpenApiParameter("battle", str, description="A battle's number, or `next` for the draft, which is the default."),
    OpenApiParameter("sheets", str, enum=get_args(pdf.Sheets), description="For a PDF."),
    PAPER,
]


class Export(Endpoint):
    @described("export_army", "A roster as a file", gives=_ANY_FILE, errors=[404], parameters=_EXPORT)
    def get(self, request: Request, army_id: UUID, ending: str) -> HttpResponse:
        return exports.army_file(request, army_id, ending)


class SharedExport(Endpoint):
    public = ("GET", "HEAD")

    @described(
        "export_shared_army",
        "A shared roster as a file",
        gives=_ANY_FILE,
        errors=[404],
        parameters=_EXPORT,
        public=True,
    )
    def get(self, request: Request, token: str, ending: str) -> HttpResponse:
        return exports.shared_file(request, token, ending)


class ListUpdate(Choices):
    """Give `text` or `file`."""

    text: Annotated[str, Field(strict=True)] = Field("", description="A typed list, a table or an army file.")
    file: Annotated[str, Field(strict=True)] = Field("", description="A file's bytes, in base64.")
    preview: Flag = Field(False, description="Only show what it would give.")
    review: Flag = Field(False, description="A preview that is given even while questions are open.")

    def content(self) -> str:
        try:
            raw = b64decode("".join(self.file.split()), validate=True)
        except ValueError:
            raise Unreadable(Fault(place="file", code="invalid", found=shown(self.file))) from None
        return text_of(raw)[0] if raw else self.text


class NewList(ListUpdate):
    clan: Key | None = Field(None, description="For a list that names none.")


class ImportResult(Overview):
    id: UUID | None = Field(description="Null for the preview of a new army.")
    army: Army
    report: Report
    changes: list[Change]
    notes: list[Change] = Field(description="What was not taken as it was written.")
    questions: list[dict[str, Any]] = Field(description="With `review`, what is still open, as an error's `details`.")


def _result(preview: Preview, changes: list[Change], army_state: ArmyState | None, status: int) -> HttpResponse:
    army = preview.army
    result = ImportResult(
        **dict(preview.overview()),
        id=army_state.id if army_state else None,
        army=army,
        report=report_on(army),
        changes=worded_changes(changes, army.rules),
        notes=worded_changes(preview.notes, army.rules),
        questions=unreadable(Unreadable(*preview.faults)).body.error.details if preview.faults else [],
    )
    return answer(result, status, {"ETag": services.etag(army_state)} if army_state else None)


class ListParser(JsonParser):
    """The limit of a file holds for the file itself, which is smaller than the body that carries it."""

    most_bytes = limits.REQUEST_BYTES


class Import(Endpoint):
    parser_classes = [ListParser]
    sends_etag = ("POST",)

    @described(
        "import_army",
        "Make an army from a list",
        body=NewList,
        gives={200: ImportResult, 201: ImportResult},
        errors=[409],
    )
    def post(self, request: Request) -> HttpResponse:
        data = read(NewList, body_of(request))
        preview = preview_new_army(data.content(), data.clan, data)
        if not data.review:
            preview.accepted()
        if data.preview or data.review:
            return _result(preview, [], None, 200)
        return _result(preview, [], services.create(self.user, preview.army), 201)


class ImportInto(Endpoint):
    parser_classes = [ListParser]
    sends_etag = ("POST",)
    honours_if_match = ("POST",)

    @described(
        "import_list", "Update an army from a list", body=ListUpdate, gives={200: ImportResult}, errors=[404, 409, 412]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state, _viewer = access.as_owner(self.user, army_id, lock=False)
        data = read(ListUpdate, body_of(request))
        services.require_match(army_state, request.headers.get("If-Match", "*"))
        update = imports.read_update(army_state, data.content(), data)
        if not data.preview and not data.review:
            army_state = imports.save_update(self.user, update)
        elif not data.review or not update.preview.faults:
            imports.check_update(update)
        return _result(update.preview._replace(army=update.draft.as_file()), update.changes, army_state, 200)
