"""The pages of a campaign's channels and of one's own."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of
from armybuilder.armies import access
from armybuilder.views.forms import ButtonForm
from armybuilder.views.idempotency import submit_once
from armybuilder.views.pages import ButtonView, FormPageView
from armybuilder.web.errors import Failure, not_found
from campaigns.views.organising import CampaignFormView

from .. import campaign_channels, channels, offers, own_channels
from ..forms import NoticesByMailForm, WebhookForm
from ..models import Channel
from ..schemas import serialize_channel
from ..wording import KINDS

_HOW_TO_GET_THE_ADDRESS = {
    "discord": _(
        "In Discord, open the channel’s settings, then Integrations and Webhooks, and copy a webhook’s address."
    ),
    "webhook": _("For a program of your own. It gets JSON, signed by the Standard Webhooks specification."),
}


def _list_page(request: HttpRequest, template: str, found: QuerySet[Channel], **context: Any) -> HttpResponse:
    """While something is awaited, the list asks whether it has changed."""
    shapes = [serialize_channel(channel) for channel in found]
    seen = digest(shapes)
    if request.headers.get("HX-Request") and request.GET.get("seen") == seen:
        return HttpResponse(status=204)
    awaited = any(shape.state == "unconfirmed" or shape.status == "waiting" or shape.next_try for shape in shapes)
    context["channels"] = shapes
    context["in_use"] = [shape.kind for shape in shapes]
    context["seen"] = seen if awaited else ""
    context["time_zone"] = timezone.get_current_timezone_name()
    return render(request, template, context)


@require_safe
def campaign_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user = user_of(request)
    circle, _viewer = access.as_circle_organiser(user, campaign_id, lock=False)
    found = campaign_channels.of_campaign(user, campaign_id)
    return _list_page(request, "notices/channels.html", found, campaign=circle, kinds=offers.campaign_kinds())


@require_safe
def own_list(request: HttpRequest) -> HttpResponse:
    found = own_channels.of_user(user_of(request))
    return _list_page(request, "notices/own_channels.html", found, kinds=offers.own_kinds())


class AddWebhookView(CampaignFormView):
    form_class = WebhookForm
    button = _("Add")
    # A signed webhook's answer holds its secret, which must not be stored with the key.
    acts_once = False

    def load(self, campaign_id: UUID, kind: str) -> None:  # type: ignore[override]
        super().load(campaign_id)
        if kind not in _HOW_TO_GET_THE_ADDRESS:
            raise not_found()
        self.kind = kind
        self.title, self.intro = KINDS[kind], _HOW_TO_GET_THE_ADDRESS[kind]
        self.back_label, self.back_url = "", reverse("channels", args=[campaign_id])

    def form_valid(self, form: WebhookForm) -> HttpResponse:
        return submit_once(self.request, lambda: self._add(form), secret=self.kind == "webhook")

    def _add(self, form: WebhookForm) -> HttpResponse:
        channel = campaign_channels.add(
            self.request, self.board.id, form.data_for(campaign_channels.NewChannel, kind=self.kind)
        )
        if not channel.secret:
            return super().form_valid(form)
        response = render(self.request, "notices/secret.html", {"view": self, "secret": channel.secret})
        response["Cache-Control"] = "private, no-store"
        return response

    def form_refused(self, form: WebhookForm, failure: Failure) -> HttpResponse:
        form.add_error("url", failure.message)
        return self.form_invalid(form)


class AddGroupView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        campaign_channels.add(self.request, self.kwargs["campaign_id"], campaign_channels.NewChannel(kind="telegram"))
        return super().form_valid(form)


class LinkTelegramView(ButtonView):
    def form_valid(self, form: ButtonForm) -> HttpResponse:
        own_channels.add_own(self.request, own_channels.NewOwnChannel(kind="telegram"))
        return super().form_valid(form)


class NoticesByMailView(FormPageView):
    form_class = NoticesByMailForm
    title = _("Notices by e-mail")
    intro = _("The address gets a link first, to confirm that it is yours.")
    button = _("Send the link")
    correctable_statuses = (400, 409, 429)

    def load(self) -> None:
        if Channel.Kind.EMAIL not in offers.own_kinds():
            raise not_found()
        self.back_url = reverse("own_channels")
        present = own_channels.of_user(self.user).filter(kind=Channel.Kind.EMAIL).first()
        self.initial = {"email": present.name if present else self.user.email}

    def form_valid(self, form: NoticesByMailForm) -> HttpResponse:
        own_channels.add_own(self.request, form.data_for(own_channels.NewOwnChannel, kind="email"))
        return super().form_valid(form)


class SendTestView(ButtonView):
    correctable_statuses = (409, 429)
    success_message = _("A message is on its way.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        channels.send_a_test(self.request, self.kwargs["channel_id"])
        return super().form_valid(form)


class ChannelLocaleView(ButtonView):
    """Sets the language and time zone that its presser uses."""

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        channels.set_locale(self.user, self.kwargs["channel_id"], channels.Locale())
        return super().form_valid(form)


class RemoveChannelView(ButtonView):
    success_message = _("Nothing more will be sent there.")

    def form_valid(self, form: ButtonForm) -> HttpResponse:
        channels.remove(self.user, self.kwargs["channel_id"])
        return super().form_valid(form)
