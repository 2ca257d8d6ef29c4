"""The forms about one's own account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts import passwords
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.views.pages import ActionForm, name_field

from . import personal_data
from .admission import let_in


def _password_field(label: Any, kind: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{kind}-password"})
    return forms.CharField(label=label, max_length=limits.NOTES, strip=False, widget=widget, **options)


_NEW_PASSWORD = _password_field(_("New password"), "new", help_text=_("At least 8 characters, and not a common one."))
_PASSWORD_CHANGED = _("The password is changed, and your other browsers are signed out.")


def signed_out() -> HttpResponse:
    response = redirect("home")
    # The table view keeps rosters on the device.
    response["Clear-Site-Data"] = '"storage"'
    return response


class _AccountForm(ActionForm):
    button = _("Save")

    def prepare(self, *ids: Any) -> None:
        self.about, self.back = self.user.username, reverse("account")

    def submit(self) -> HttpResponse:
        # Outside any transaction, so that a wrong password stays counted.
        return redirect(self.act() or self.back)


class ChangePassword(_AccountForm):
    title = _("Change the password")
    password = _password_field(_("Present password"), "current")
    new_password = _NEW_PASSWORD

    def act(self) -> None:
        update_session_auth_hash(self.request, passwords.change(self.request, self.wish(passwords.NewPassword)))
        messages.success(self.request, _PASSWORD_CHANGED)


class SetEmail(_AccountForm):
    title = _("E-mail address")
    intro = _("It is used only to send you a link if you forget your password. Leave it empty to remove it.")
    email = forms.EmailField(label=_("E-mail address"), required=False)
    password = _password_field(_("Present password"), "current")

    def prepare(self, *ids: Any) -> None:
        super().prepare()
        self.initial = {"email": self.user.email}

    def act(self) -> None:
        passwords.set_email(self.request, self.wish(passwords.NewEmail))


class DeleteAccount(_AccountForm):
    title = _("Delete the account")
    button = _("Delete it for good")
    dangerous = True
    intro = _(
        "Your name and your practice armies are deleted, and so is any campaign that only you are in. "
        "Your armies in other campaigns pass to their organisers. This cannot be undone."
    )
    password = _password_field(_("Present password"), "current")

    def submit(self) -> HttpResponse:
        personal_data.erase(passwords.confirm(self.request, self.wish(passwords.Confirmed)))
        logout(self.request)
        messages.success(self.request, gettext("The account is deleted."))
        return signed_out()


class ForgottenPassword(_AccountForm):
    title = _("Forgotten password")
    button = _("Send me a link")
    username = name_field(_("Your name"))

    def prepare(self, *ids: Any) -> None:
        if not settings.SENDS_MAIL:
            raise Refused("no_mail")
        self.back = reverse("sign_in")

    def act(self) -> None:
        passwords.mail_a_link(self.request, self.wish(passwords.Forgotten))
        text = gettext(
            "If that account has an e-mail address, a link is on its way. If not, ask the site’s owner for one."
        )
        messages.success(self.request, text)


class ResetPassword(_AccountForm):
    title = _("Set a new password")
    # It says whose link this is, to the reader and to a password manager.
    username = name_field(_("Your name"), disabled=True, widget=forms.TextInput({"autocomplete": "username"}))
    new_password = _NEW_PASSWORD

    def prepare(self, token: str) -> None:
        self.token, self.initial = token, {"username": passwords.user_for(token).username}

    def act(self) -> str:
        let_in(self.request, passwords.reset(self.wish(passwords.Reset, token=self.token)))
        messages.success(self.request, _PASSWORD_CHANGED)
        return reverse("home")
