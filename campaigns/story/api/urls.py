from django.urls import path

from . import photos, story

urlpatterns = [
    path("pictures/<uuid:picture_id>/", photos.OnePicture.as_view(), name="picture"),
    path("photos/<uuid:photo_id>/", photos.OnePhoto.as_view(), name="photo"),
    path("armies/<uuid:army_id>/photos/", photos.ArmyPhotos.as_view(), name="army_photos"),
    path("battles/<uuid:battle_id>/photos/", photos.BattlePhotos.as_view(), name="battle_photos"),
    path("battles/<uuid:battle_id>/reports/", story.Reports.as_view(), name="reports"),
    path("battles/<uuid:battle_id>/reports/<uuid:army_id>/", story.OneReport.as_view(), name="report"),
    path("rounds/<uuid:round_id>/dispatch/", story.RoundDispatch.as_view(), name="dispatch"),
    path("campaigns/<uuid:campaign_id>/photos/", photos.CampaignPhotos.as_view(), name="campaign_photos"),
    path("campaigns/<uuid:campaign_id>/front/", story.CampaignFront.as_view(), name="front"),
    path("campaigns/<uuid:campaign_id>/story/", story.Story.as_view(), name="story"),
    path("campaigns/<uuid:campaign_id>/ending/", story.Ending.as_view(), name="ending"),
    path("campaigns/<uuid:campaign_id>/book.pdf", story.Book.as_view(), name="book"),
    path("public/<slug:token>/story/", story.PublicStory.as_view(), name="public_story"),
    path("public/<slug:token>/pictures/<uuid:picture_id>/", photos.PublicPicture.as_view(), name="public_picture"),
]
