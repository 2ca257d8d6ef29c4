"""The organiser's changes to the map: a province, a cession, and a map of their own."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.formats.json_file import load_json
from armybuilder.pictures.services import read_upload
from armybuilder.rules.reading import read
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView
from armybuilder.wording.scenarios import TERRAINS
from battles.scenarios.forms import PictureForm

from ...consequences import Consequences
from ...views.corrections import PreviewView
from ...views.organising import CampaignFormView
from .. import cessions, forms, provinces, schemas
from ..rules.dealing import propose_late_home
from ..rules.maps import MOST_KOKU, MOST_PROVINCES


class ProvinceView(CampaignFormView):
    form_class = forms.ProvinceForm
    title = _("Edit the province")
    button = _("Save")
    intro = _("Its koku count at once, in the standings and the rewards. Sealed rosters keep what they had.")

    def load(self, campaign_id: UUID, province: str) -> None:  # type: ignore[override]
        super().load(campaign_id)
        found = provinces.find_province(self.board.war, province)
        self.guarded_by = [self.board.circle]
        self.initial = {"name": provinces.name_of(found), "terrain": found.terrain, "koku": found.koku}
        self.back_url = reverse("map" if self.board.on_the_map else "set_up_map", args=[campaign_id])

    def form_valid(self, form: forms.ProvinceForm) -> HttpResponse:
        change = form.data_for(provinces.ProvinceChange)
        provinces.change_province(self.user, self.board.id, self.kwargs["province"], change)
        return super().form_valid(form)


class CedeView(PreviewView, CampaignFormView):
    """It starts with `?province=` ticked, or with a home proposed for the army `?home_for=`."""

    form_class = forms.CessionForm
    title = _("Cede or free land")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        war = self.board.war
        war.require_map()
        self.back_url = reverse("map", args=[campaign_id])
        self.form_kwargs = {"board": self.board}
        self.initial = {"provinces": [self.request.GET.get("province")]}
        for army_id in self.board.armies:
            if str(army_id) == self.request.GET.get("home_for"):
                home, *land = propose_late_home(war.situation(), army_id) or [None]
                self.initial = {"army": army_id, "home": home, "provinces": land, "reason": gettext("Joined late")}

    def run(self, form: forms.CessionForm, preview: bool) -> Consequences:
        cession = form.data_for(cessions.NewCession, preview=preview, adjust_limits=self.adjusts_limits(preview))
        return cessions.cede(self.user, self.board.id, cession)


class PictureView(CampaignFormView):
    form_class = PictureForm
    title = _("A map of your own")
    button = _("Save")
    intro = _("A drawing, a scan or a photo. Next you tap it to place the provinces, and join them by roads.")
    # Scaling is slow, and must not hold the database.
    acts_once = False

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        if self.board.on_the_map and not self.board.war.own_map:
            self.warnings = [_("The homes, the claims and your changes to provinces are dropped.")]

    def form_valid(self, form: PictureForm) -> HttpResponse:
        scaled = read_upload(form.cleaned_data["file"])

        def respond() -> HttpResponse:
            provinces.set_picture(self.user, self.board.id, scaled)
            return redirect("draw_map", self.board.id)

        return submit_once(self.request, respond)


class RemovePictureView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        provinces.remove_picture(self.user, self.kwargs["campaign_id"])
        return super().form_valid(form)


class DrawView(CampaignFormView):
    template_name = "war/draw.html"
    form_class = forms.DrawingForm
    title = _("Place provinces and roads")
    button = _("Save")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        provinces.require_own_map(self.board.war)
        self.guarded_by = [self.board.circle]
        self.initial = {"version": provinces.version_of(self.board.war)}
        self.back_url = reverse("map" if self.board.on_the_map else "set_up_map", args=[campaign_id])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "stored": schemas.serialize_drawing(self.board.war).model_dump(mode="json"),
            "terrains": TERRAINS.items(),
            "most_koku": MOST_KOKU,
            "most_provinces": MOST_PROVINCES,
        }

    def form_valid(self, form: forms.DrawingForm) -> HttpResponse:
        placed = load_json(form.cleaned_data["provinces"].encode())
        provinces.draw(self.user, self.board.id, read(provinces.OwnMap, {"provinces": placed}))
        return super().form_valid(form)
