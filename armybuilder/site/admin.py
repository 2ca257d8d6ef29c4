"""The owner manages accounts. Everything else is history, and is only shown."""

from typing import Any

from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_tasks_db.models import DBTaskResult

from armybuilder.accounts.models import User
from armybuilder.accounts.passwords import reset_path
from armybuilder.armies.models import Army, Circle, Event, Seal
from armybuilder.armies.storage import searchable
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.web.addresses import full_url
from armybuilder.wording.refusals import refusal_message
from battles.models import Battle

from .account.personal_data import erase

admin.site.unregister([Group, DBTaskResult])
for _model in (User, Army, Battle):
    apps.get_app_config(_model._meta.app_label).verbose_name = capfirst(_model._meta.verbose_name_plural) or ""


class Kept(admin.ModelAdmin):  # type: ignore[type-arg]
    # Django's own titles put the model's name into a sentence, which Russian would have to decline.
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return super().change_view(request, object_id, form_url, {"title": capfirst(self.opts.verbose_name)})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class Accounts(Kept):
    list_display = ("username", "email", "date_joined", "is_active", "is_superuser")
    fields = ("username", "email", "is_active", "date_joined", "last_login")
    readonly_fields = ("username", "date_joined", "last_login")
    search_fields = ("folded_name",)
    ordering = ("folded_name",)
    actions = ("make_reset_links", "delete_accounts")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(is_guest=False).order_by("folded_name")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, folded(search_term))

    @admin.action(description=_("Make a one-time link that sets a new password"))
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = [(user.username, full_url(request, reset_path(user))) for user in users]
        return render(request, "accounts/reset_links.html", {"links": links})

    @admin.action(description=_("Delete the accounts that are switched off"))
    def delete_accounts(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            try:
                # Switching it off first is the confirmation.
                if user.is_active:
                    raise Refused("switch_off_first")
                erase(user)
            except Refused as refused:
                messages.error(request, f"{user.username}: {refusal_message(refused)}")


class History(Kept):
    # A link that opens something is its holder's to pass on.
    exclude = ("share_token", "claim_token", "challenge_token", "search_text")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("Campaign"), ordering="circle__name")
    def campaign(self, row: Army | Battle | Event) -> Circle | None:
        return row.circle


@admin.register(Army)
class Armies(History):
    list_display = ("__str__", "owner", "campaign", "updated")
    list_select_related = ("owner", "circle", "head")
    search_fields = ("search_text",)
    ordering = ("-updated",)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, searchable(search_term))


admin.site.register(
    Event, History, list_display=("__str__", "campaign", "actor_name", "created"), list_select_related=("circle",)
)
admin.site.register(Circle, History, list_display=("name", "ended"))
admin.site.register(
    Battle, History, list_display=("created", "name", "campaign", "round", "state"), list_select_related=("circle",)
)
admin.site.register(
    Seal, History, list_display=("__str__", "created", "superseded"), list_select_related=("army__head",)
)
