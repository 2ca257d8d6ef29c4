from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.pictures.api import serialize_photo
from armybuilder.pictures.models import Use
from armybuilder.pictures.services import read_upload
from armybuilder.rules import limits
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, FormPageView, next_url

from .. import forms, photos
from .writing import who_reads

_PAGE_OF = {Use.BATTLE: "battle", Use.ARMY: "army_history", Use.CAMPAIGN: "story"}


class AlbumView(FormPageView):
    """Its form takes one photo. With JavaScript, `photos.js` sends several through the API instead."""

    template_name = "story/album.html"
    form_class = forms.PhotoForm
    use = Use.CAMPAIGN
    # Scaling is slow, and must not hold the database.
    acts_once = False

    def load(self, **address: UUID) -> None:
        find = photos.as_contributor if self.request.method == "POST" else photos.find_album
        self.album = find(self.user, self.use, *address.values())
        self.back_label = self.album.title
        self.back_url = reverse(_PAGE_OF[self.use], args=[self.album.subject_id])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        album = self.album
        page = Paginator(album.photos.reverse(), limits.PHOTOS).get_page(self.request.GET.get("page"))
        keeps_all = album.viewer.organiser or (album.use == Use.ARMY and album.may_add)
        return super().get_context_data(**kwargs) | {
            "page": page,
            "photos": [(serialize_photo(one), keeps_all or one.author_id == self.user.pk) for one in page],
            "may_add": album.may_add,
            "who_reads": who_reads(album.circle),
            "of_a_campaign_army": album.use == Use.ARMY and album.circle,
            "upload_url": reverse(f"api:{album.use}_photos", args=[album.subject_id]),
        }

    def form_valid(self, form: forms.PhotoForm) -> HttpResponse:
        scaled = read_upload(form.cleaned_data["file"])

        def respond() -> HttpResponse:
            photos.add(self.user, self.use, self.album.subject_id, scaled, form.data_for(photos.NewCaption))
            return redirect(self.album.url)

        return submit_once(self.request, respond)


class CaptionView(FormPageView):
    template_name = "story/caption.html"
    form_class = forms.CaptionForm
    title = _("Photo")
    button = _("Save")

    def load(self, photo_id: UUID) -> None:
        picture = photos.as_editor(self.user, photo_id)
        self.photo = serialize_photo(picture)
        self.guarded_by = [picture.circle]
        self.initial = {"caption": picture.caption}
        self.back_url = next_url(self.request, "home")

    def form_valid(self, form: forms.CaptionForm) -> HttpResponse:
        photos.change_caption(self.user, self.photo.id, form.data_for(photos.NewCaption))
        return super().form_valid(form)


class RemovePhotoView(ButtonView):
    success_message = _("The photo is removed.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        photos.remove(self.user, self.kwargs["photo_id"])
        return super().form_valid(form)
