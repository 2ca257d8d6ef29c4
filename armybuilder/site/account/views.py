"""The pages of one's own account: tokens, password, e-mail address, data and deletion."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armybuilder.accounts import passwords, services
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, FormPageView

from . import forms, personal_data
from .signing_in import PASSWORD_CHANGED, PasswordFormView, sign_out_and_wipe


@method_decorator(never_cache, name="dispatch")
class AccountView(FormPageView):
    """Its form makes a token."""

    form_class = forms.TokenForm
    template_name = "accounts/account.html"
    # The answer holds a secret, which must not be stored with the key.
    acts_once = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.user.is_guest:
            return redirect("sign_up")
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        tokens = self.user.tokens.order_by("-created")
        return super().get_context_data(tokens=tokens, sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: forms.TokenForm) -> HttpResponse:
        return submit_once(self.request, lambda: self._issue(form.cleaned_data["name"]), secret=True)

    def _issue(self, name: str) -> HttpResponse:
        _token, secret = services.issue_token(self.user, name)
        return render(self.request, self.template_name, self.get_context_data(form=forms.TokenForm(), secret=secret))


class RevokeTokenView(ButtonView):
    success_message = _("The token no longer works.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        services.revoke_token(self.user, self.kwargs["token_id"])
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("account")


class AccountFormView(PasswordFormView):
    button = _("Save")

    def load(self) -> None:
        self.back_label = self.user.username
        self.back_url = reverse("account")


class ChangePasswordView(AccountFormView):
    form_class = forms.ChangePasswordForm
    title = _("Change the password")
    success_message = PASSWORD_CHANGED

    def form_valid(self, form: forms.ChangePasswordForm) -> HttpResponse:
        user = passwords.change(self.request, form.data_for(passwords.NewPassword))
        update_session_auth_hash(self.request, user)
        return super().form_valid(form)


class EmailView(AccountFormView):
    form_class = forms.EmailForm
    title = _("E-mail address")
    intro = _("It is used only to send you a link if you forget your password. Leave it empty to remove it.")

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.email}

    def form_valid(self, form: forms.EmailForm) -> HttpResponse:
        passwords.set_email(self.request, form.data_for(passwords.NewEmail))
        return super().form_valid(form)


class DeleteAccountView(AccountFormView):
    form_class = forms.ConfirmForm
    title = _("Delete the account")
    button = _("Delete it for good")
    button_style = "danger"
    intro = _(
        "Your name and your practice armies are deleted, and so is any campaign that only you are in. "
        "Your armies in other campaigns pass to their organisers. This cannot be undone."
    )

    def form_valid(self, form: forms.ConfirmForm) -> HttpResponse:
        personal_data.erase(passwords.confirm(self.request, form.data_for(passwords.Confirmed)))
        messages.success(self.request, _("The account is deleted."))
        return sign_out_and_wipe(self.request)


@require_safe
def own_data(request: HttpRequest) -> HttpResponseBase:
    return personal_data.own_data(services.user_of(request))
