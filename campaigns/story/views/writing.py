"""Writing a report, a dispatch and the introduction."""

from uuid import UUID

from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.models import Circle
from armybuilder.views.forms import ButtonForm, Text
from armybuilder.views.pages import ButtonView, FormPageView
from battles import reports
from battles.views.actions import BattleFormView

from ...board import round_name
from ...models import Campaign
from ...rounds import find_round
from ...views.organising import CampaignFormView
from .. import forms, front


def who_reads(circle: Circle | None) -> Text:
    if not circle:
        return ""
    if Campaign.objects.filter(pk=circle.pk, public_story=True).exists():
        return _("This campaign’s story is public: anyone with its link sees this, with your name.")
    return _("Every member of the campaign sees this.")


class ReportView(BattleFormView):
    form_class = forms.ReportForm
    title = _("Your report")
    button = _("Save")

    def load(self, battle_id: UUID, army_id: UUID) -> None:
        battle_state, viewer, army_state = reports.as_author(self.user, battle_id, army_id, lock=False)
        self.set_battle(battle_state, viewer)
        self.back_url += "#reports"
        self.intro = who_reads(battle_state.battle.circle)
        self.form_kwargs = {"honours": reports.possible_honours(battle_state, army_state)}
        for report in reports.serialize_reports([battle_state], viewer)[battle_id]:
            if report.army == army_id:
                self.initial = {"text": report.text, "honour": report.honour}

    def form_valid(self, form: forms.ReportForm) -> HttpResponse:
        reports.write(self.user, self.battle_state.id, self.kwargs["army_id"], form.data_for(reports.WrittenReport))
        return super().form_valid(form)


class RemoveReportView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        reports.remove(self.user, self.kwargs["battle_id"], self.kwargs["army_id"])
        return super().form_valid(form)


class DispatchView(FormPageView):
    form_class = forms.DispatchForm
    title = _("The round’s dispatch")
    button = _("Save")

    def load(self, round_id: UUID) -> None:
        board, round_ = find_round(self.user, round_id)
        board.viewer.require_organiser()
        self.guarded_by = [board.circle]
        self.initial = {"text": round_.dispatch}
        self.intro = who_reads(board.circle)
        self.back_label = f"{board.circle.name} · {round_name(round_)}"
        self.back_url = reverse("story", args=[board.id]) if round_.published else reverse("round", args=[round_id])

    def form_valid(self, form: forms.DispatchForm) -> HttpResponse:
        front.write_dispatch(self.user, self.kwargs["round_id"], form.data_for(front.Dispatch))
        return super().form_valid(form)


class FrontView(CampaignFormView):
    form_class = forms.FrontForm
    title = _("Introduction and public page")
    button = _("Save")
    intro = _("The introduction opens the story, the book and the public page. Ticking either box publishes that page.")
    ended_too = True

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.guarded_by = [self.board.circle]
        self.initial = model_to_dict(self.board.campaign, front.Front.model_fields)
        self.back_url = reverse("story", args=[campaign_id])

    def form_valid(self, form: forms.FrontForm) -> HttpResponse:
        front.change_front(self.user, self.board.id, form.changes_for(front.Front))
        return super().form_valid(form)
