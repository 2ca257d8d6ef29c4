from django.urls import include, path

from .views import actions, forfeits, pages, results, times

battle_patterns = [
    path("", pages.battle, name="battle"),
    path("table/<uuid:army_id>/", pages.table_view, name="table"),
    path("start/", actions.StartView.as_view(), name="start_battle"),
    path("result/", results.ResultView.as_view(), name="report_result"),
    path("record/", results.RecordView.as_view(), name="record_battle"),
    path("forfeit/", forfeits.ForfeitView.as_view(), name="forfeit"),
    path("details/", actions.DetailsView.as_view(), name="describe_battle"),
    path("times/", times.ProposeTimesView.as_view(), name="propose_times"),
    path("times/accept/", times.AcceptTimeView.as_view(), name="accept_time"),
    path("call-off/", actions.CallOffView.as_view(), name="call_off"),
]

urlpatterns = [
    path("battles/<uuid:battle_id>/", include(battle_patterns)),
    path("armies/<uuid:army_id>/challenge/", actions.ChallengeView.as_view(), name="challenge"),
    path("challenge/<slug:token>/", actions.AcceptChallengeView.as_view(), name="accept_challenge"),
]
