from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from . import views
from .account import forms
from .account import views as account

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("robots.txt", views.robots, name="robots"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("sign-up/", account.sign_up, name="sign_up"),
    path("sign-in/", account.sign_in, name="sign_in"),
    path("sign-out/", account.sign_out, name="sign_out"),
    path("account/", account.account, name="account"),
    path("account/password/", forms.ChangePassword.as_view(), name="change_password"),
    path("account/email/", forms.SetEmail.as_view(), name="set_email"),
    path("account/data.zip", account.own_data, name="own_data"),
    path("account/delete/", forms.DeleteAccount.as_view(), name="delete_account"),
    path("forgotten/", login_not_required(forms.ForgottenPassword.as_view()), name="forgotten_password"),
    path("reset/<slug:token>/", login_not_required(forms.ResetPassword.as_view()), name="reset_password"),
    path("admin/", admin.site.urls),
    path("account/tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke_token"),
    path("", include("armybuilder.armies.urls")),
    path("", include("battles.urls")),
    path("", include("battles.encounters.urls")),
    path("", include("campaigns.urls")),
    path("api/v1/", include(("armybuilder.site.api_urls", "api"))),
]

handler400 = handler403 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
