"""Makes a repeated request act once: a double tap, a reload, or a retry after a lost answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import IdempotencyKey
from armybuilder.web.errors import Failure

_KEPT_HEADERS = ("Content-Type", "ETag", "Location")


class Repeated(Exception):
    """This request has acted before."""

    def __init__(self, first: IdempotencyKey) -> None:
        super().__init__()
        self.first = first


@contextmanager
def claim(caller: object, key: str, request: object) -> Iterator[IdempotencyKey]:
    """Stores the key in one transaction with the block. A block that fails leaves no key, so it can be tried again."""
    row = IdempotencyKey(id=digest(caller, key), request_digest=digest(request), status=204)
    claimed = False
    try:
        with transaction.atomic():
            if key:
                # A twin that runs at this moment waits here, and fails when this one commits.
                row.save(force_insert=True)
            claimed = True
            yield row
    except IntegrityError:
        if claimed:
            raise
        first = IdempotencyKey.objects.get(id=row.id)
        if first.request_digest != row.request_digest:
            message = _("This Idempotency-Key was already used for a different request.")
            raise Failure(409, "key_reused", message) from None
        raise Repeated(first) from None


def respond_once(
    caller: object, key: str, request: object, respond: Callable[[], HttpResponse], secret: bool = False
) -> HttpResponse:
    """Responds, or repeats the first response. One that is `secret` is not stored, so its repeat is refused."""
    if not key:
        return respond()
    try:
        with claim(caller, key, request) as row:
            response = respond()
            if response.status_code >= 400:
                transaction.set_rollback(True)
            elif secret:
                row.status = None
                row.save(force_update=True)
            elif response.status_code != row.status:
                _store(row, response)
            return response
    except Repeated as repeated:
        return _stored_response(repeated.first)


def _store(row: IdempotencyKey, response: HttpResponse) -> None:
    row.status = response.status_code
    row.body = response.content.decode()
    row.headers = {name: response[name] for name in _KEPT_HEADERS if name in response}
    row.save(force_update=True)


def _stored_response(row: IdempotencyKey) -> HttpResponse:
    if row.status is None:
        raise Failure(409, "already_done", _("This was done already. Its token is shown only once; make a new one."))
    if row.status == HttpResponseRedirect.status_code:
        return HttpResponseRedirect(row.headers["Location"])
    return HttpResponse(row.body, status=row.status, headers=row.headers)


def _form_key(request: HttpRequest) -> str:
    """It covers only the same choices: going back and choosing otherwise is a new action."""
    if not request.POST.get("idempotency_key"):
        return ""
    fields = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return digest(request.path, fields)


def submit_once(request: HttpRequest, respond: Callable[[], HttpResponse], secret: bool = False) -> HttpResponse:
    """For a form that has `{% form_guard %}`."""
    return respond_once(request.user.pk, _form_key(request), "", respond, secret)


def first_response(request: HttpRequest) -> HttpResponse | None:
    """None unless this form has acted. Checking it again could fail on what it changed itself."""
    key = _form_key(request)
    if not key:
        return None
    first = IdempotencyKey.objects.filter(id=digest(request.user.pk, key)).first()
    return _stored_response(first) if first else None
