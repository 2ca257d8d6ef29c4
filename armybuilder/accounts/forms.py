"""Signing up and in. The services check the name and the password."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits


def password_field(label: Any, new: bool = False) -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=limits.NOTES,
        strip=False,
        help_text=_("At least 8 characters, and not a common one.") if new else "",
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
    )


class SignInForm(forms.Form):
    username = forms.CharField(
        label=_("Your name"),
        max_length=limits.NAME,
        widget=forms.TextInput(
            {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false", "autofocus": True}
        ),
    )
    password = password_field(_("Password"))


class SignUpForm(SignInForm):
    password = password_field(_("Password"), new=True)
