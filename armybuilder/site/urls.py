from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("robots.txt", views.robots, name="robots"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("admin/", admin.site.urls),
    path("", include("armybuilder.site.account.urls")),
    path("", include("armybuilder.armies.urls")),
    path("", include("battles.urls")),
    path("", include("battles.scenarios.urls")),
    path("", include("battles.plans.urls")),
    path("", include("battles.encounters.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.war.urls")),
    path("", include("campaigns.story.urls")),
    path("", include("campaigns.seasons.urls")),
    path("", include("campaigns.calendars.urls")),
    path("", include("armybuilder.notices.urls")),
    path("api/v1/", include(("armybuilder.site.api_urls", "api"))),
]

handler400 = handler403 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
