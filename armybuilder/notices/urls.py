from django.urls import path

from .views import channels, mailed, notices

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    path("notices/channels/", channels.own_list, name="own_channels"),
    path("notices/email/", channels.NoticesByMailView.as_view(), name="notices_by_mail"),
    path("notices/telegram/", channels.LinkTelegramView.as_view(), name="link_telegram"),
    path("notices/confirm/<slug:token>/", mailed.confirm_email, name="confirm_email"),
    path("notices/unsubscribe/<slug:token>/", mailed.unsubscribe, name="unsubscribe"),
    path("campaigns/<uuid:campaign_id>/remind/", notices.RemindView.as_view(), name="remind"),
    path("campaigns/<uuid:campaign_id>/channels/", channels.campaign_list, name="channels"),
    path("campaigns/<uuid:campaign_id>/channels/telegram/", channels.AddGroupView.as_view(), name="add_group"),
    path(
        "campaigns/<uuid:campaign_id>/channels/new/<slug:kind>/", channels.AddWebhookView.as_view(), name="add_webhook"
    ),
    path("channels/<uuid:channel_id>/test/", channels.SendTestView.as_view(), name="test_channel"),
    path("channels/<uuid:channel_id>/locale/", channels.ChannelLocaleView.as_view(), name="channel_locale"),
    path("channels/<uuid:channel_id>/remove/", channels.RemoveChannelView.as_view(), name="remove_channel"),
]
