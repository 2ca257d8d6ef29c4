from django.urls import include, path

from . import views

scenario_patterns = [
    path("", views.scenario, name="scenario"),
    path("edit/", views.EditScenarioView.as_view(), name="edit_scenario"),
    path("remove/", views.RemoveScenarioView.as_view(), name="remove_scenario"),
    path("picture/", views.PictureView.as_view(), name="scenario_picture"),
    path("picture/remove/", views.RemovePictureView.as_view(), name="remove_scenario_picture"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/scenarios/", views.scenarios, name="scenarios"),
    path("campaigns/<uuid:campaign_id>/scenarios/new/", views.NewScenarioView.as_view(), name="new_scenario"),
    path("campaigns/<uuid:campaign_id>/scenarios/<slug:scenario_id>/", include(scenario_patterns)),
    path("battles/<uuid:battle_id>/scenario/", views.ChooseScenarioView.as_view(), name="choose_scenario"),
]
