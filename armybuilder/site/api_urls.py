from functools import cache
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.urls import include, path
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request

from armybuilder.site.account import tokens_api as accounts
from armybuilder.views.api import Endpoint

from .account import api


@cache
def _openapi() -> dict[str, Any]:
    # Slow to make, open to anyone, and the same until the next release.
    return dict(SchemaGenerator().get_schema(public=True))


class OpenApi(Endpoint):
    public = ("GET", "HEAD")

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return JsonResponse(_openapi())


docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api_docs.html")

urlpatterns = [
    path("schema/", OpenApi.as_view(), name="schema"),
    path("docs/", docs, name="docs"),
    path("accounts/", api.Accounts.as_view(), name="accounts"),
    path("accounts/forgotten/", api.Forgotten.as_view(), name="forgotten_password"),
    path("accounts/reset/", api.Reset.as_view(), name="reset_password"),
    path("accounts/me/password/", api.Password.as_view(), name="change_password"),
    path("accounts/me/email/", api.Email.as_view(), name="set_email"),
    path("accounts/me/data.zip", api.Data.as_view(), name="own_data"),
    path("accounts/me/delete/", api.Delete.as_view(), name="delete_account"),
    path("accounts/me/", accounts.CurrentAccount.as_view(), name="me"),
    path("tokens/", accounts.Tokens.as_view(), name="tokens"),
    path("tokens/<uuid:token_id>/", accounts.OneToken.as_view(), name="token"),
    path("", include("armybuilder.armies.api.urls")),
    path("", include("battles.api")),
    path("", include("battles.scenarios.api")),
    path("", include("battles.plans.api")),
    path("", include("battles.encounters.api.urls")),
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.war.api.urls")),
    path("", include("campaigns.story.api.urls")),
    path("", include("campaigns.seasons.api")),
    path("", include("campaigns.calendars.api")),
    path("", include("armybuilder.notices.api")),
]
