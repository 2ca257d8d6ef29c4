"""How the API reads and writes JSON, and describes itself. pydantic defines every body."""

from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from pydantic import BaseModel
from rest_framework import exceptions
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from armybuilder.formats.json_file import load_json
from armybuilder.rules import limits
from armybuilder.rules.reading import Fault, Unreadable, read
from armybuilder.rules.values import Value

from .errors import Error, Failure, csrf_failed, error_response, failure_of, not_found, not_signed_in

_ERRORS = {
    400: "Unreadable",
    401: "Not signed in",
    403: "Not allowed, or a cookie came without its CSRF token",
    404: "Missing, or not the caller's to see",
    409: "Refused by a rule or by the present state",
    412: "Changed since it was read",
    413: "Too large",
    428: "If-Match is missing",
    429: "Too often; see Retry-After",
    503: "The database is busy, full or gone; see Retry-After",
}
PAGE = OpenApiParameter("page", int, description="From 1.")


class JsonParser(BaseParser):
    media_type = "application/json"
    most_bytes = limits.FILE_BYTES

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return load_json(stream.read(), self.most_bytes)


class AlwaysJson(BaseContentNegotiation):
    """The API has one format, so a browser's Accept or curl's default Content-Type is no reason to refuse."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(self, request: Request, renderers: Iterable[Any], format_suffix: str | None = None) -> Any:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def body_of(request: Request) -> Any:
    return request.data if request.stream else {}


def answer(body: BaseModel, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(body.model_dump_json(), status=status, content_type="application/json", headers=headers)


T = TypeVar("T", bound=BaseModel)
Row = TypeVar("Row", bound=Model)


def sent_back(model: type[T], shape: type[BaseModel], body: Any) -> T:
    """Reads a body that may be an answer of that shape, whose further fields are ours to set."""
    if isinstance(body, dict):
        ours = shape.model_fields.keys() - model.model_fields.keys()
        body = {name: value for name, value in body.items() if name not in ours}
    return read(model, body)


class Page(Value, Generic[T]):
    next: str | None = None
    previous: str | None = None
    results: list[T]


def paged(
    request: Request, rows: QuerySet[Row], page: type[Page[T]], show: Callable[[QuerySet[Row]], list[T]]
) -> HttpResponse:
    """`show` gets one page's rows, so that it can read what goes with them all at once."""
    return paged_items(request, rows.values_list("pk", flat=True), page, lambda ids: show(rows.filter(pk__in=ids)))


def paged_items(request: Request, items: Any, page: type[Page[T]], show: Callable[[Any], list[T]]) -> HttpResponse:
    """For any sequence."""
    paginator = PageNumberPagination()
    results = show(paginator.paginate_queryset(items, request))
    return answer(page(next=paginator.get_next_link(), previous=paginator.get_previous_link(), results=results))


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    failure: Failure | None
    match error:
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            failure = not_signed_in()
        case exceptions.PermissionDenied():
            # Only DRF's CSRF check raises it: our own rights are Failures.
            failure = csrf_failed()
        case exceptions.ParseError():
            # Only the parser of forms raises it, on a route that takes a file.
            failure = failure_of(Unreadable(Fault(place="file", code="missing")))
        case exceptions.NotFound():
            failure = not_found()
        case exceptions.MethodNotAllowed():
            message = _("This address does not take that method. It takes: {methods}.")
            failure = Failure(
                405, "method_not_allowed", message.format(methods=", ".join(context["view"].allowed_methods))
            )
        case _:
            failure = failure_of(error)
    return error_response(context["request"], failure) if failure else None


def described(
    operation: str,
    summary: str,
    *,
    body: Any = None,
    gives: dict[Any, Any],
    errors: Sequence[int] = (),
    parameters: Sequence[OpenApiParameter] = (),
    public: bool = False,
) -> Callable[[Any], Any]:
    """A route's OpenAPI entry, with the errors that any route can give."""
    statuses = sorted({400, 401, 403, 413, 429, 503, *errors})
    return extend_schema(
        operation_id=operation,
        summary=summary,
        request=body,
        responses={**gives, **{status: OpenApiResponse(Error, _ERRORS[status]) for status in statuses}},
        parameters=parameters,
        auth=[{}] if public else None,  # type: ignore[list-item]
    )
