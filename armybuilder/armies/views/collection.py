"""My collection: how many miniatures of each kind the player owns."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.muster import Collection
from armybuilder.rules.reading import read
from armybuilder.rules.ruleset import Entry
from armybuilder.views.forms import PageForm
from armybuilder.views.pages import FormPageView, next_url
from armybuilder.wording.terms import label

from .. import miniatures

_TITLES = {"troops": _("Figures"), "works": _("Field works")}


class CollectionForm(PageForm):
    def __init__(self, kinds: dict[str, dict[str, Entry | None]], owned: Collection, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for name, entries in kinds.items():
            fields: dict[str, forms.Field] = {}
            for key, entry in entries.items():
                fields[f"{name}-{key}"] = forms.IntegerField(
                    label=label(entry) if entry else key,
                    min_value=0,
                    max_value=limits.COUNT,
                    required=False,
                    initial=getattr(owned, name).get(key) or None,
                )
            self.add_group(_TITLES[name], fields)

    def collection(self) -> Collection:
        counts: dict[str, dict[str, int]] = {name: {} for name in _TITLES}
        for field, count in self.cleaned_data.items():
            if count:
                name, _dash, key = field.partition("-")
                counts[name][key] = count
        return read(Collection, counts)


class CollectionView(FormPageView):
    form_class = CollectionForm
    title = _("My collection")
    intro = _(
        "Enter the miniatures that you own, and each of your armies will say what is short. "
        "This never makes an army illegal, and nobody else sees it."
    )
    button = _("Save")
    success_message = _("Your collection is saved.")

    def load(self) -> None:
        self.back_url = next_url(self.request, "armies")
        # Not the request's own copy, which was read before the lock.
        user = User.objects.get(pk=self.user.pk)
        self.guarded_by = [user]
        self.form_kwargs = {"kinds": miniatures.kinds_for(user), "owned": miniatures.collection_of(user)}

    def form_valid(self, form: CollectionForm) -> HttpResponse:
        miniatures.replace(self.user, form.collection())
        return super().form_valid(form)
