"""The account pages. They stand above the apps because signing in also hands over a guest's armies."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armybuilder.accounts import services
from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.rules.values import Key, Name, Notes, Value
from armybuilder.views.idempotency import acts_once, form_once
from armybuilder.web.forms import form_page, next_url

from . import personal_data
from .admission import let_in, require_admission
from .forms import signed_out

either_method = require_http_methods(["GET", "HEAD", "POST"])


class _Credentials(Value):
    username: Key
    password: Notes


class _NewToken(Value):
    name: Name


def _enter(request: HttpRequest, template: str, find_user: Callable[[HttpRequest, str, str], User]) -> HttpResponse:
    onward = next_url(request, "armies")
    if request.user.is_authenticated and not services.guest_of(request):
        return redirect(onward)

    def act() -> HttpResponse:
        given = read(_Credentials, {field: request.POST.get(field, "") for field in _Credentials.model_fields})
        let_in(request, find_user(request, given.username, given.password))
        return redirect(onward)

    return form_page(request, template, {"next": onward}, act)


@login_not_required
@either_method
def sign_up(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated or services.guest_of(request):
        require_admission(next_url(request, "armies").removeprefix("/join/").rstrip("/"))
    return _enter(request, "accounts/sign_up.html", services.sign_up)


@login_not_required
@either_method
def sign_in(request: HttpRequest) -> HttpResponse:
    return _enter(request, "accounts/sign_in.html", services.check_password)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return signed_out()


@require_safe
def own_data(request: HttpRequest) -> HttpResponse:
    return personal_data.own_data(services.user_of(request))


@never_cache
@either_method
def account(request: HttpRequest) -> HttpResponse:
    user = services.user_of(request)
    if user.is_guest:
        return redirect("sign_up")
    context: dict[str, Any] = {"tokens": user.tokens.order_by("-created"), "sends_mail": settings.SENDS_MAIL}

    def issue() -> HttpResponse:
        _token, secret = services.issue_token(user, read(_NewToken, {"name": request.POST.get("name", "")}).name)
        return render(request, "accounts/account.html", {**context, "secret": secret})

    return form_page(request, "accounts/account.html", context, lambda: form_once(request, issue, keep=False))


@require_POST
@acts_once
def revoke_token(request: HttpRequest, token_id: UUID) -> HttpResponse:
    services.revoke_token(services.user_of(request), token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("account")
