"""Signing up, in and out, and a forgotten password."""

from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from armybuilder.accounts import passwords, services
from armybuilder.accounts.forms import SignInForm, SignUpForm
from armybuilder.rules.refusals import Refused
from armybuilder.views.pages import FormPageView, next_url
from armybuilder.web.errors import Failure

from . import forms
from .admission import let_in, require_admission

PASSWORD_CHANGED = _("The password is changed, and your other browsers are signed out.")


class PasswordFormView(FormPageView):
    # Outside any transaction, so that a wrong password stays counted.
    acts_once = False


class CredentialsView(PasswordFormView):
    correctable_statuses = (400, 401, 409, 429)

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        signed_in = request.user.is_authenticated and not services.guest_of(request)
        if signed_in and request.method in ("GET", "HEAD", "POST"):
            return redirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return next_url(self.request, "armies")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_success_url(), **kwargs)

    def form_refused(self, form: SignInForm, failure: Failure) -> HttpResponse:
        place = failure.body.error.details[0]["place"] if failure.body.error.details else None
        form.add_error(place, failure.message)
        response = self.form_invalid(form)
        # A form shown again is an ordinary page, unless a program should know to wait.
        if failure.status == 429:
            response.status_code = 429
            response["Retry-After"] = failure.headers["Retry-After"]
        return response


@method_decorator(login_not_required, name="dispatch")
class SignUpView(CredentialsView):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"

    def load(self) -> None:
        invite = self.get_success_url().removeprefix("/join/").rstrip("/")
        require_admission(invite)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        user = services.sign_up(self.request, form.cleaned_data["username"], form.cleaned_data["password"])
        let_in(self.request, user)
        return super().form_valid(form)


@method_decorator(login_not_required, name="dispatch")
class SignInView(CredentialsView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: SignInForm) -> HttpResponse:
        user = services.check_password(self.request, form.cleaned_data["username"], form.cleaned_data["password"])
        let_in(self.request, user)
        return super().form_valid(form)


def sign_out_and_wipe(request: HttpRequest) -> HttpResponse:
    """The next page wipes this user's unsent changes from the device, and nobody else's."""
    users = [request.session.get(SESSION_KEY, ""), request.session.get("former_guest", "")]
    logout(request)
    response = redirect("home")
    response.set_cookie("signed_out", "-".join(users), samesite="Lax")
    return response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if "warned" in request.POST:
        return sign_out_and_wipe(request)
    # The owner's pages give no warning, so unsent changes wait for the next sign-in.
    logout(request)
    return redirect("home")


@method_decorator(login_not_required, name="dispatch")
class ForgottenPasswordView(PasswordFormView):
    form_class = forms.ForgottenPasswordForm
    title = _("Forgotten password")
    button = _("Send me a link")
    success_message = _(
        "If that account has an e-mail address, a link is on its way. If not, ask the site’s owner for one."
    )

    def load(self) -> None:
        if not settings.SENDS_MAIL:
            raise Refused("no_mail")
        self.back_url = reverse("sign_in")

    def form_valid(self, form: forms.ForgottenPasswordForm) -> HttpResponse:
        passwords.mail_a_link(self.request, form.data_for(passwords.Forgotten))
        return super().form_valid(form)


@method_decorator(login_not_required, name="dispatch")
class ResetPasswordView(PasswordFormView):
    form_class = forms.ResetPasswordForm
    title = _("Set a new password")
    button = _("Save")
    success_message = PASSWORD_CHANGED

    def load(self, token: str) -> None:
        self.initial = {"username": passwords.user_for(token).username}

    def form_valid(self, form: forms.ResetPasswordForm) -> HttpResponse:
        user = passwords.reset(form.data_for(passwords.Reset, token=self.kwargs["token"]))
        let_in(self.request, user)
        return super().form_valid(form)
