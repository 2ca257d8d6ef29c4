from django.urls import path

from . import views

urlpatterns = [
    path("seasons/", views.own_record, name="seasons"),
    path("public/<slug:token>/ask/", views.AskView.as_view(), name="public_ask"),
    path("campaigns/<uuid:campaign_id>/next/", views.NextSeasonView.as_view(), name="next_season"),
    path("campaigns/<uuid:campaign_id>/turn-down/", views.TurnDownView.as_view(), name="turn_down"),
    path("campaigns/<uuid:campaign_id>/applicants/<uuid:applicant_id>/", views.AnswerView.as_view(), name="applicant"),
]
