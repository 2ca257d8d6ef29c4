from uuid import UUID

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.views.forms import ButtonForm
from armybuilder.views.pages import ButtonView

from ... import services
from ...views.organising import CampaignFormView
from .. import forms, gifts
from ..rules.rewards import RewardRates
from ..schemas import serialize_gifts


class RewardsView(CampaignFormView):
    template_name = "war/rewards.html"
    form_class = forms.RewardsForm
    title = _("Rewards and gifts")
    button = _("Save")
    intro = _(
        "Points that raise an army’s Reinforcement for its next battle alone. "
        "A reward after a defeat helps those who fall behind."
    )

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        campaign = self.board.campaign
        self.guarded_by = [self.board.circle]
        self.initial = dict(RewardRates.model_validate(campaign.rewards), rank_by_koku=campaign.rank_by_koku)
        self.form_kwargs = {"on_the_map": self.board.on_the_map}
        self.extra_context = {"gifts": [(gift, (campaign_id, gift.id)) for gift in serialize_gifts(self.board)]}

    def form_valid(self, form: forms.RewardsForm) -> HttpResponse:
        services.change_settings(self.user, self.board.id, form.data_for(services.Settings, rewards=form.rates()))
        return super().form_valid(form)


class GiftView(CampaignFormView):
    form_class = forms.GiftForm
    title = _("Give a gift")
    button = _("Give it")
    intro = _("It raises the Reinforcement of each army that you tick, for its next battle, beyond the rewards’ cap.")

    def load(self, campaign_id: UUID) -> None:
        super().load(campaign_id)
        self.form_kwargs = {"armies": self.board.active}
        self.back_label = gettext("Rewards and gifts")
        self.back_url = reverse("rewards", args=[campaign_id])

    def form_valid(self, form: forms.GiftForm) -> HttpResponse:
        gifts.give(self.user, self.board.id, form.data_for(gifts.NewGift))
        return super().form_valid(form)


class TakeGiftBackView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        gifts.take_back(self.user, self.kwargs["campaign_id"], self.kwargs["gift_id"])
        return super().form_valid(form)
