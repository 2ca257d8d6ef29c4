"""Makes a repeated request act once."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.accounts.models import IdempotencyKey
from armybuilder.web.errors import Failure

_KEPT_HEADERS = ("Content-Type", "ETag", "Location")


def once(caller: object, key: str, request: object, act: Callable[[], HttpResponse], keep: bool = True) -> HttpResponse:
    """Acts, or repeats the first answer. A request that failed leaves no key, so it can be tried again."""
    if not key:
        return act()
    row = IdempotencyKey(id=digest(caller, key), request_digest=digest(request), status=204 if keep else None)
    claimed = False
    try:
        with transaction.atomic():
            # A twin that runs at this moment waits here, and fails when this one commits.
            row.save(force_insert=True)
            claimed = True
            response = act()
            if response.status_code >= 400:
                transaction.set_rollback(True)
            elif keep and response.status_code != 204:
                row.status, row.body = response.status_code, response.content.decode()
                row.headers = {name: response[name] for name in _KEPT_HEADERS if name in response}
                row.save(force_update=True)
            return response
    except IntegrityError:
        if claimed:
            raise
    return _first_answer(row)


def _first_answer(repeat: IdempotencyKey) -> HttpResponse:
    first = IdempotencyKey.objects.get(id=repeat.id)
    if first.request_digest != repeat.request_digest:
        raise Failure(409, "key_reused", _("This Idempotency-Key was already used for a different request."))
    if first.status is None:
        raise Failure(409, "already_done", _("This was done already. Its token is shown only once; make a new one."))
    if first.status == HttpResponseRedirect.status_code:
        return HttpResponseRedirect(first.headers["Location"])
    return HttpResponse(first.body, status=first.status, headers=first.headers)


def _form_key(request: HttpRequest) -> str:
    """It covers only the same choices: going back and choosing otherwise is a new action."""
    fields = sorted((name, values) for name, values in request.POST.lists() if name != "csrfmiddlewaretoken")
    return digest(request.path, fields) if request.POST.get("once") else ""


def form_once(request: HttpRequest, act: Callable[[], HttpResponse], keep: bool = True) -> HttpResponse:
    return once(request.user.pk, _form_key(request), "", act, keep)


def form_repeat(request: HttpRequest) -> HttpResponse | None:
    """The first answer, if this form has acted. Checking it again could fail on what it changed itself."""
    key = _form_key(request)
    first = IdempotencyKey.objects.filter(id=digest(request.user.pk, key)).first() if key else None
    return _first_answer(first) if first else None


def acts_once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view whose form has `{% form_guard %}`."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return form_once(request, lambda: view(request, **arguments))

    return guarded
