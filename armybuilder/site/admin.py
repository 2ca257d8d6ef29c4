"""The owner manages accounts. Everything else is history, and is only shown."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from armybuilder.accounts.models import User
from armybuilder.accounts.passwords import reset_path
from armybuilder.armies.models import Army, Circle, Event, Seal
from armybuilder.armies.storage import draft_in, searchable
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.wording.events import headline
from armybuilder.wording.refusals import refusal_message
from battles.models import Battle

from .leaving import erase

admin.site.unregister(Group)


class Kept(admin.ModelAdmin):  # type: ignore[type-arg]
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
        links = [(user.username, request.build_absolute_uri(reset_path(user))) for user in users]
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
    show_full_result_count = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Army)
class Armies(History):
    list_display = ("name", "owner", "circle", "updated")
    list_select_related = ("owner", "circle", "head")
    search_fields = ("search_text",)
    ordering = ("-updated",)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, searchable(search_term))

    @admin.display(description=_("Name"))
    def name(self, army: Army) -> str:
        return (army.head and draft_in(army.head).name) or "—"


@admin.register(Event)
class Chronicle(History):
    list_display = ("message", "circle", "actor_name", "created")
    list_select_related = ("circle",)

    @admin.display(description=_("Chronicle"))
    def message(self, event: Event) -> str:
        return headline(event.code, event.army_name, event.values)


admin.site.register(Circle, History, list_display=("name", "ended"))
admin.site.register(
    Battle, History, list_display=("created", "name", "circle", "round", "state"), list_select_related=("circle",)
)
admin.site.register(Seal, History, list_display=("created", "army_id", "number", "superseded"))
