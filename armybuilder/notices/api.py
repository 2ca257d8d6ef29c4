from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.api import KEY_HEADER, Endpoint
from armybuilder.views.idempotency import respond_once
from armybuilder.web.addresses import site_url
from armybuilder.web.api import PAGE, answer, body_of, described, paged

from . import campaign_channels, channels, following, inbox, own_channels, reminding
from .models import Channel, Notice
from .schemas import ChannelPage, ChannelShape, serialize_channel

_NOT_KEPT = {"Cache-Control": "no-store"}


class Unread(Value):
    unread: int = Field(description="How many of your notices.")


class Notices(Endpoint):
    @described("list_notices", "Yours, newest first", gives={200: inbox.NoticePage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        following.follow_own(self.user)

        def show(notices: QuerySet[Notice]) -> list[inbox.NoticeShape]:
            return [inbox.serialize_notice(notice, site_url(request)) for notice in notices]

        return paged(request, inbox.notices_of(self.user), inbox.NoticePage, show)


class UnreadNotices(Endpoint):
    @described("count_unread_notices", "How many are unread", gives={200: Unread})
    def get(self, request: Request) -> HttpResponse:
        following.follow_own(self.user)
        return answer(Unread(unread=inbox.count_unread(self.user)))

    @described("mark_notices_read", "Mark them as read", body=inbox.Seen, gives={200: Unread}, errors=[409])
    def post(self, request: Request) -> HttpResponse:
        inbox.mark_read(self.user, read(inbox.Seen, body_of(request)))
        return answer(Unread(unread=inbox.count_unread(self.user)))


class Remind(Endpoint):
    @described(
        "remind",
        "Remind players of what they owe",
        body=reminding.WhomToRemind,
        gives={200: reminding.Reminded},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(reminding.remind(self.user, campaign_id, read(reminding.WhomToRemind, body_of(request))))


def _listed(request: Request, found: QuerySet[Channel]) -> HttpResponse:
    return paged(request, found, ChannelPage, lambda rows: [serialize_channel(channel) for channel in rows])


class CampaignChannels(Endpoint):
    handles_key = True

    @described("list_channels", "Where its news go", gives={200: ChannelPage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return _listed(request, campaign_channels.of_campaign(self.user, campaign_id))

    @described(
        "add_channel", "Add one", body=campaign_channels.NewChannel, gives={201: ChannelShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        data = read(campaign_channels.NewChannel, body_of(request))

        def add() -> HttpResponse:
            channel = campaign_channels.add(request, campaign_id, data)
            return answer(serialize_channel(channel).but(secret=channel.secret or None), 201, _NOT_KEPT)

        key = request.headers.get(KEY_HEADER, "")
        return respond_once(self.user.pk, key, (request.path, data), add, secret=data.kind == "webhook")


class OwnChannels(Endpoint):
    @described("list_own_channels", "Where your notices go", gives={200: ChannelPage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        return _listed(request, own_channels.of_user(self.user))

    @described("add_own_channel", "Add one", body=own_channels.NewOwnChannel, gives={201: ChannelShape}, errors=[409])
    def post(self, request: Request) -> HttpResponse:
        channel = own_channels.add_own(request, read(own_channels.NewOwnChannel, body_of(request)))
        return answer(serialize_channel(channel), 201, _NOT_KEPT)


class OneChannel(Endpoint):
    @described(
        "set_channel_locale",
        "Set its language and time zone",
        body=channels.Locale,
        gives={200: ChannelShape},
        errors=[404],
    )
    def put(self, request: Request, channel_id: UUID) -> HttpResponse:
        data = read(channels.Locale, body_of(request))
        return answer(serialize_channel(channels.set_locale(self.user, channel_id, data)))

    @described("remove_channel", "Remove it", gives={204: None}, errors=[404])
    def delete(self, request: Request, channel_id: UUID) -> HttpResponse:
        channels.remove(self.user, channel_id)
        return HttpResponse(status=204)


class ChannelTest(Endpoint):
    @described("test_channel", "Switch it on, and send a test", gives={200: ChannelShape}, errors=[404, 409])
    def post(self, request: Request, channel_id: UUID) -> HttpResponse:
        return answer(serialize_channel(channels.send_a_test(request, channel_id)))


class ConfirmEmail(Endpoint):
    public = ("POST",)

    @described(
        "confirm_email",
        "Confirm an address",
        body=own_channels.MailedToken,
        gives={204: None},
        errors=[409],
        public=True,
    )
    def post(self, request: Request) -> HttpResponse:
        own_channels.confirm(read(own_channels.MailedToken, body_of(request)))
        return HttpResponse(status=204)


class Unsubscribe(Endpoint):
    public = ("POST",)

    @described(
        "unsubscribe", "Stop the mail", body=own_channels.MailedToken, gives={204: None}, errors=[409], public=True
    )
    def post(self, request: Request) -> HttpResponse:
        own_channels.unsubscribe(read(own_channels.MailedToken, body_of(request)))
        return HttpResponse(status=204)


urlpatterns = [
    path("notices/", Notices.as_view(), name="notices"),
    path("notices/unread/", UnreadNotices.as_view(), name="unread_notices"),
    path("campaigns/<uuid:campaign_id>/remind/", Remind.as_view(), name="remind"),
    path("campaigns/<uuid:campaign_id>/channels/", CampaignChannels.as_view(), name="channels"),
    path("accounts/me/channels/", OwnChannels.as_view(), name="own_channels"),
    path("channels/confirm/", ConfirmEmail.as_view(), name="confirm_email"),
    path("channels/unsubscribe/", Unsubscribe.as_view(), name="unsubscribe"),
    path("channels/<uuid:channel_id>/", OneChannel.as_view(), name="channel"),
    path("channels/<uuid:channel_id>/test/", ChannelTest.as_view(), name="test_channel"),
]
