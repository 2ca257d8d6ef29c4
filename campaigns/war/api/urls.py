from django.urls import include, path

from . import gifts, maps, orders, teams

campaign_patterns = [
    path("teams/", teams.Teams.as_view(), name="teams"),
    path("teams/by-clan/", teams.ClanTeams.as_view(), name="clan_teams"),
    path("teams/<uuid:team_id>/", teams.OneTeam.as_view(), name="team"),
    path("map/", maps.TheMap.as_view(), name="map"),
    path("map.png", maps.MapImage.as_view(), name="map_png"),
    path("map/provinces/<slug:province>/", maps.OneProvince.as_view(), name="province"),
    path("map/drawing/", maps.Drawing.as_view(), name="drawing"),
    path("map/picture/", maps.MapPicture.as_view(), name="map_picture"),
    path("map/cessions/", maps.Cessions.as_view(), name="cessions"),
    path("orders/", orders.CampaignOrders.as_view(), name="campaign_orders"),
    path("orders/deadline/", orders.DeadlineForOrders.as_view(), name="orders_deadline"),
    path("gifts/", gifts.Gifts.as_view(), name="gifts"),
    path("gifts/<uuid:gift_id>/", gifts.OneGift.as_view(), name="gift"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("armies/<uuid:army_id>/orders/", orders.ArmyOrders.as_view(), name="orders"),
    path("armies/<uuid:army_id>/show-team/", teams.ShowTeam.as_view(), name="show_team"),
    # It is here and not with the battles, since it takes their claims.
    path("battles/<uuid:battle_id>/details/", orders.Details.as_view(), name="battle_details"),
]
