"""Django's admin, for the site's owner. It has no password forms of its own, which would go round the throttle."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import AdminConfig
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _


class OwnersSite(AdminSite):
    site_header = site_title = "Sengoku Army Builder"
    index_title = _("The owner’s pages")
    enable_nav_sidebar = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        def for_the_owner(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not self.has_permission(request):
                raise Http404
            response: HttpResponse = guarded(request, *args, **kwargs)
            return response

        return for_the_owner

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change_password")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # Keeping the POST, so that the site's own sign-out clears the device.
        return redirect("sign_out", preserve_request=True)

    def get_urls(self) -> list[Any]:
        urls = super().get_urls()
        for url in urls:
            for own in getattr(url, "url_patterns", [url]):
                own.callback.__dict__.pop("login_url", None)
        return [url for url in urls if getattr(url, "name", "") != "login"]


class OwnersAdmin(AdminConfig):
    default_site = "armybuilder.site.admin_site.OwnersSite"
