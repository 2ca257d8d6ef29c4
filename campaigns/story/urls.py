from django.urls import include, path
from django.views.decorators.http import require_safe

from armybuilder.pictures.models import Use

from . import book
from .views import photos, public, story, writing

campaign_patterns = [
    path("story/", story.story_page, name="story"),
    path("front/", writing.FrontView.as_view(), name="edit_front"),
    path("photos/", photos.AlbumView.as_view(use=Use.CAMPAIGN), name="campaign_photos"),
    path("book.pdf", require_safe(book.book_pdf), name="book"),
]
battle_patterns = [
    path("photos/", photos.AlbumView.as_view(use=Use.BATTLE), name="battle_photos"),
    path("reports/<uuid:army_id>/", writing.ReportView.as_view(), name="write_report"),
    path("reports/<uuid:army_id>/remove/", writing.RemoveReportView.as_view(), name="remove_report"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("battles/<uuid:battle_id>/", include(battle_patterns)),
    path("rounds/<uuid:round_id>/dispatch/", writing.DispatchView.as_view(), name="write_dispatch"),
    path("armies/<uuid:army_id>/photos/", photos.AlbumView.as_view(use=Use.ARMY), name="army_photos"),
    path("photos/<uuid:photo_id>/", photos.CaptionView.as_view(), name="edit_photo"),
    path("photos/<uuid:photo_id>/remove/", photos.RemovePhotoView.as_view(), name="remove_photo"),
    path("public/<slug:token>/", public.front_page, name="public_campaign"),
    path("public/<slug:token>/map.png", public.map_png, name="public_map"),
]
