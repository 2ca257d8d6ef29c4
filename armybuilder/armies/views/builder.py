"""The builder page. It sends each edit here, and gets the builder back as a fragment."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts.services import user_of
from armybuilder.formats.json_file import load_json
from armybuilder.rules.army import Character, Unit
from armybuilder.rules.edits import read_edit
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.views import idempotency
from armybuilder.web.errors import not_found
from armybuilder.wording.faults import fault_reason
from armybuilder.wording.refusals import refusal_message

from .. import access, services
from ..models import Shelf
from ..services import EditResult
from ..storage import ArmyState
from .builder_context import BuilderContext, row_id
from .staff_rows import staff_section
from .summary import heading, summary
from .unit_rows import part_sections


def _render(
    request: HttpRequest, template: str, army_state: ArmyState, opened: Iterable[str], **answer: Any
) -> HttpResponse:
    builder_context = BuilderContext(army_state, frozenset(opened))
    context = {
        "army": heading(builder_context),
        "parts": part_sections(builder_context),
        "staff": staff_section(builder_context),
        "summary": summary(builder_context),
        "answer": answer,
    }
    return render(request, template, context)


@require_safe
def builder(request: HttpRequest, army_id: UUID) -> HttpResponse:
    army_state, viewer = access.find_army(user_of(request), army_id, deleted_too=True)
    if not viewer.sees_draft(army_state):
        raise not_found()
    if army_state.army.shelf == Shelf.DELETED:
        request.session["just_moved"] = str(army_id)
        return redirect("armies")
    if not viewer.owns(army_state) or not access.is_open(army_state):
        return redirect("army_history", army_id)
    return _render(request, "armies/builder/page.html", army_state, ())


def _apply(request: HttpRequest, army_id: UUID, seen: int) -> EditResult | None:
    """None if this request has been applied before."""
    user = user_of(request)
    text = request.POST["edit"]
    try:
        with idempotency.claim(user.pk, request.POST.get("idempotency_key", ""), (request.path, text)):
            change = load_json(text.encode())
            if change == {"op": "undo"}:
                return services.undo(user, army_id, seen)
            if change == {"op": "redo"}:
                return services.redo(user, army_id, seen)
            return services.edit(user, army_id, read_edit(change))
    except idempotency.Repeated:
        return None


def _new_rows(result: EditResult, entries: Iterable[Unit | Character]) -> list[str]:
    had = {row_id(entry) for entry in result.before.draft.entries}
    return [row_id(entry) for entry in entries if row_id(entry) not in had]


@require_POST
def edit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    """Without an `edit`, it only opens or closes rows. A refusal comes back as a notice beside the army as it is."""
    opened = set(request.POST.get("open", "").split())
    number = request.POST.get("revision", "")
    seen = int(number) if number.isdecimal() and len(number) < 10 else 0
    result = None
    answer: dict[str, Any] = {}

    if "edit" in request.POST:
        try:
            result = _apply(request, army_id, seen)
        except Unreadable as error:
            answer = {"outcome": "unreadable", "notice": fault_reason(error.faults[0])}
        except Refused as error:
            answer = {"outcome": error.code, "notice": refusal_message(error)}
        else:
            if not result:
                # A repeat has acted already, which is the one revision that this page has not seen.
                seen += 1

    if result:
        before, army_state = result.before, result.after
        hired = _new_rows(result, army_state.draft.characters)
        added = _new_rows(result, army_state.draft.units)
        # A new character's dice are in his row.
        opened.update(hired[:1])
        answer["new_row"] = next(iter(hired + added), "")
        if result.withdrew:
            notice = _("This change withdrew your roster. Submit it again when it is ready.")
            answer.update(outcome="withdrawn", notice=notice)
    else:
        before = army_state = access.as_owner(user_of(request), army_id, lock=False)[0]
    if before.revision.number > seen and not answer.get("notice"):
        notice = _("This army was also changed in another tab or on another device. You now see both changes.")
        answer.update(outcome="also_changed", notice=notice)
    return _render(request, "armies/builder/builder.html", army_state, opened, **answer)
