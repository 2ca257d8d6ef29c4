from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.views.forms import ButtonForm, PageForm


class WebhookForm(PageForm):
    url = forms.CharField(
        label=_("The webhook’s address"),
        max_length=limits.NOTES,
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}),
    )


class NoticesByMailForm(PageForm):
    email = forms.EmailField(label=_("E-mail address"), max_length=limits.CAPTION)


class RemindForm(ButtonForm):
    army = forms.UUIDField(required=False)
    battle = forms.UUIDField(required=False)
