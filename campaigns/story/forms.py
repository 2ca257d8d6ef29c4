from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.models import Honour
from armybuilder.rules import limits
from armybuilder.views.forms import PageForm, story_field
from battles.scenarios.forms import PictureForm

_MARKDOWN = _("Markdown works: **bold**, *italic*, # a heading.")


class ReportForm(PageForm):
    text = story_field(_("Your account of the battle"), help_text=_MARKDOWN)

    def __init__(self, honours: dict[str, Honour], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if honours:
            self.fields["honour"] = forms.TypedChoiceField(
                label=_("Who distinguished themselves"),
                choices=[("", "—"), *((subject, one.name) for subject, one in honours.items())],
                required=False,
                empty_value=None,
                help_text=_("It shows in careers and on cards, to those who may see the roster. It changes no rule."),
            )


class DispatchForm(PageForm):
    text = story_field(_("What the round brought, or is about to"), help_text=_MARKDOWN)


class FrontForm(PageForm):
    introduction = story_field(_("Introduction"), help_text=_MARKDOWN)
    public_story = forms.BooleanField(
        label=_("The public page also shows reports, dispatches, photos and players’ names. Members are told."),
        required=False,
    )
    listed = forms.BooleanField(label=_("List the campaign on this site’s front page"), required=False)


class CaptionForm(PageForm):
    caption = forms.CharField(label=_("Caption"), max_length=limits.CAPTION, required=False)


class PhotoForm(CaptionForm, PictureForm):
    pass
