"""The forms about one's own account."""

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.forms import password_field
from armybuilder.views.forms import PageForm, name_field


class TokenForm(PageForm):
    name = name_field(_("What the token is for"))


class ConfirmForm(PageForm):
    password = password_field(_("Present password"))


class ChangePasswordForm(ConfirmForm):
    new_password = password_field(_("New password"), new=True)


class EmailForm(ConfirmForm):
    email = forms.EmailField(label=_("E-mail address"), required=False)
    field_order = ["email"]


class ForgottenPasswordForm(PageForm):
    username = name_field(_("Your name"))


class ResetPasswordForm(PageForm):
    # It says whose link this is, to the reader and to a password manager.
    username = name_field(_("Your name"), disabled=True, widget=forms.TextInput({"autocomplete": "username"}))
    new_password = password_field(_("New password"), new=True)
