from django.urls import include, path
from django.views.decorators.http import require_safe

from . import papers
from .views import editing, orders, pages, rewards, setting_up, teams

campaign_patterns = [
    path("teams/", teams.teams_page, name="teams"),
    path("teams/new/", teams.NewTeamView.as_view(), name="new_team"),
    path("teams/by-clan/", teams.ClanTeamsView.as_view(), name="clan_teams"),
    path("teams/<uuid:team_id>/", teams.EditTeamView.as_view(), name="edit_team"),
    path("teams/<uuid:team_id>/remove/", teams.RemoveTeamView.as_view(), name="remove_team"),
    path("map/", pages.map_page, name="map"),
    path("map.png", require_safe(papers.map_png), name="map_png"),
    path("map/set-up/", setting_up.SetUpView.as_view(), name="set_up_map"),
    path("map/off/", setting_up.SwitchOffView.as_view(), name="switch_map_off"),
    path("map/picture/", editing.PictureView.as_view(), name="map_picture"),
    path("map/picture/remove/", editing.RemovePictureView.as_view(), name="remove_map_picture"),
    path("map/drawing/", editing.DrawView.as_view(), name="draw_map"),
    path("map/cede/", editing.CedeView.as_view(), name="cede"),
    path("map/provinces/<slug:province>/", pages.province_page, name="province"),
    path("map/provinces/<slug:province>/edit/", editing.ProvinceView.as_view(), name="edit_province"),
    path("orders/deadline/", orders.DeadlineView.as_view(), name="orders_deadline"),
    path("rewards/", rewards.RewardsView.as_view(), name="rewards"),
    path("gifts/new/", rewards.GiftView.as_view(), name="give_gift"),
    path("gifts/<uuid:gift_id>/take-back/", rewards.TakeGiftBackView.as_view(), name="take_gift_back"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("armies/<uuid:army_id>/orders/", orders.OrdersView.as_view(), name="orders"),
    path("armies/<uuid:army_id>/show-team/", teams.ShowTeamView.as_view(), name="show_team"),
    path("battles/<uuid:battle_id>/claims/", orders.ClaimsView.as_view(), name="battle_claims"),
]
