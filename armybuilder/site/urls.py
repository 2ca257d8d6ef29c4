from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from . import account_forms, account_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("robots.txt", views.robots, name="robots"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("sign-up/", account_views.sign_up, name="sign_up"),
    path("sign-in/", account_views.sign_in, name="sign_in"),
    path("sign-out/", account_views.sign_out, name="sign_out"),
    path("account/", account_views.account, name="account"),
    path("account/password/", account_forms.ChangePassword.as_view(), name="change_password"),
    path("account/email/", account_forms.SetEmail.as_view(), name="set_email"),
    path("account/data.zip", account_views.own_data, name="own_data"),
    path("account/delete/", account_forms.DeleteAccount.as_view(), name="delete_account"),
    path("forgotten/", login_not_required(account_forms.ForgottenPassword.as_view()), name="forgotten_password"),
    path("reset/<slug:token>/", login_not_required(account_forms.ResetPassword.as_view()), name="reset_password"),
    path("admin/", admin.site.urls),
    path("account/tokens/<uuid:token_id>/revoke/", account_views.revoke_token, name="revoke_token"),
    path("", include("armybuilder.armies.urls")),
    path("", include("battles.urls")),
    path("", include("battles.encounters.urls")),
    path("", include("campaigns.urls")),
    path("api/v1/", include(("armybuilder.site.api_urls", "api"))),
]

handler400 = handler403 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
