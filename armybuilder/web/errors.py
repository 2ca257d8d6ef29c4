"""Turns whatever went wrong into one kind of answer: the API's error object, or an error page."""

import logging
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from armybuilder.formats.json_file import TOO_BIG
from armybuilder.rules import limits
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Value
from armybuilder.wording.faults import fault_reason, unreadable_message
from armybuilder.wording.refusals import refusal_message

# sending.js names in it the user whose change it sends.
QUEUE_HEADER = "X-Queued-By"
_REFUSAL_STATUSES = {
    "army_too_big": 413,
    "pdf_too_large": 413,
    "pdf_busy": 503,
    "not_a_picture": 400,
    "picture_too_many_pixels": 413,
    "pictures_busy": 503,
}


class ErrorDetail(Value):
    code: str
    message: str
    details: list[dict[str, Any]] = []


class Error(Value):
    error: ErrorDetail


class Failure(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        message: str,
        details: list[dict[str, Any]] | None = None,
        headers: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.headers = headers or {}
        self.body = Error(error=ErrorDetail(code=code, message=message, details=details or []))


def not_found(message: str = "") -> Failure:
    return Failure(404, "not_found", message or _("There is nothing here, or it is not yours to see."))


def forbidden(message: str = "") -> Failure:
    return Failure(403, "forbidden", message or _("Only the campaign’s organiser can do this."))


def not_signed_in() -> Failure:
    message = _("You are not signed in.")
    return Failure(401, "not_signed_in", message, headers={"WWW-Authenticate": "Bearer"})


def csrf_failed() -> Failure:
    message = _("This page is out of date, or cookies are switched off. Reload it and try again.")
    return Failure(403, "csrf_failed", message)


def database_unavailable() -> Failure:
    message = _("The database is busy, full or not answering. What you saved before is safe. Try again in a moment.")
    return Failure(503, "database_unavailable", message, headers={"Retry-After": "5"})


def bad_request() -> Failure:
    return Failure(400, "unreadable", _("The request could not be understood."))


def unreadable(error: Unreadable) -> Failure:
    details = [
        {**fault.model_dump(mode="json", exclude_defaults=True), "place": fault.place, "message": fault_reason(fault)}
        for fault in error.faults
    ]
    status, code = (
        (413, "too_large") if error.faults[0].code in ("file_too_big", "workbook_too_big") else (400, "unreadable")
    )
    return Failure(status, code, unreadable_message(error), details)


def too_large() -> Failure:
    return unreadable(Unreadable(TOO_BIG))


def picture_too_big() -> Failure:
    message = _("A picture may be {limit} MB at most. Save it smaller, and try again.")
    return Failure(413, "too_large", message.format(limit=limits.PICTURE_BYTES // 1024**2))


def failure_of(error: Exception) -> Failure | None:
    """None for a fault of our own, which must be logged rather than explained away."""
    match error:
        case Failure():
            return error
        case Unreadable():
            return unreadable(error)
        case Refused():
            details = [problem.model_dump(mode="json") for problem in error.problems]
            status = _REFUSAL_STATUSES.get(error.code, 409)
            headers = {"Retry-After": "5"} if status == 503 else None
            return Failure(status, error.code, refusal_message(error), details, headers)
        case RequestDataTooBig():
            return too_large()
        case TooManyFieldsSent():
            return bad_request()
        case DatabaseError() | InterfaceError() if type(error) in (OperationalError, InterfaceError, DatabaseError):
            logging.getLogger(__name__).error("The database is unavailable: %s", error)
            return database_unavailable()
        case Http404():
            return not_found()
        case PermissionDenied():
            return forbidden(_("You do not have the right to do this."))
    return None


def wants_json(request: HttpRequest) -> bool:
    from_a_script = "HX-Request" in request.headers or QUEUE_HEADER in request.headers
    return from_a_script or request.path.startswith(("/api/", "/healthz"))


def error_response(request: HttpRequest, failure: Failure) -> HttpResponse:
    if wants_json(request):
        content, kind = failure.body.model_dump_json(), "application/json"
    else:
        # A 500 page must not need the database, as the menu's name of the user does.
        known = request if failure.status < 500 and hasattr(request, "user") else None
        content, kind = render_to_string("error.html", {"failure": failure}, known), None
    return HttpResponse(content, status=failure.status, content_type=kind, headers=failure.headers)
