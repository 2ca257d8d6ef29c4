"""Importing a list. Nothing is saved until its preview is accepted, and the list stays in the form throughout."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armybuilder.accounts import throttling
from armybuilder.accounts.digests import digest
from armybuilder.accounts.services import user_of, user_or_new_guest
from armybuilder.formats.importing import new_army_from, text_of
from armybuilder.formats.lists.entries import Doubt
from armybuilder.rules import limits
from armybuilder.rules.changes import Change
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.ruleset import standard
from armybuilder.views.idempotency import first_response, submit_once
from armybuilder.views.pages import correctable_failure
from armybuilder.wording.changes import worded_changes
from armybuilder.wording.faults import fault_reason
from armybuilder.wording.problems import report_on
from armybuilder.wording.sheet import sheet_of

from .. import access, imports, services
from ..storage import ArmyState

_ANSWER = "answer-"


class _Import:
    def __init__(self, request: HttpRequest, army_state: ArmyState | None) -> None:
        self.request, self.army_state = request, army_state
        self.text, self.clan = request.POST.get("text", ""), request.POST.get("clan", "")
        self.answers = {key.removeprefix(_ANSWER): request.POST[key] for key in request.POST if key.startswith(_ANSWER)}
        self.context: dict[str, Any] = {"form": self, "clans": standard().clans}

    def _read(self) -> HttpResponse | None:
        request, army_state = self.request, self.army_state
        notes: list[Change] = []
        if upload := request.FILES.get("file"):
            self.text, notes = text_of(upload.read(limits.FILE_BYTES + 1))
        changes = None
        if army_state:
            imported, changes, _same = imports.update_from_list(
                user_of(request), army_state.id, self.text, self.answers, True
            )
        else:
            imported = new_army_from(self.text, self.clan or None, self.answers)
        army = imported.army
        # Only what was shown is saved: a list changed after its preview gets another.
        shown = digest(army.model_dump_json(), army_state and services.etag(army_state))
        if request.POST.get("apply") == shown:
            user = user_or_new_guest(request)

            def save() -> HttpResponse:
                saved = (
                    services.replace(user, army_state.id, army, services.etag(army_state))
                    if army_state
                    else services.create(user, army)
                )
                messages.success(request, _("The list is imported."))
                return redirect("army", saved.army.pk)

            return submit_once(request, save)
        self.context |= {
            "shown": shown,
            "sheet": sheet_of(army, report_on(army)),
            "notes": worded_changes(notes + imported.notes, army.rules),
            "changes": None if changes is None else worded_changes(changes, army.rules),
        }
        return None

    def respond(self) -> HttpResponse:
        try:
            if self.request.method == "POST" and (saved := self._read()):
                return saved
        except Exception as error:
            message = correctable_failure(error).message
            doubts = (
                [fault for fault in error.faults if isinstance(fault, Doubt)] if isinstance(error, Unreadable) else []
            )
            self.context["doubts"] = [(doubt, fault_reason(doubt.but(choices=()))) for doubt in doubts]
            self.context["error"] = "" if doubts else message.removeprefix("clan: ")
            self.answers = {key: answer for key, answer in self.answers.items() if all(key != d.id for d in doubts)}
        self.text = self.text.replace("\0", "").encode(errors="replace").decode()
        return render(self.request, "armies/import.html", self.context)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_army(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        throttling.spend(request, throttling.ANONYMOUS)
    return _Import(request, None).respond()


@require_http_methods(["GET", "HEAD", "POST"])
def into_army(request: HttpRequest, army_id: UUID) -> HttpResponse:
    return (
        first_response(request) or _Import(request, access.as_owner(user_of(request), army_id, lock=False)[0]).respond()
    )
