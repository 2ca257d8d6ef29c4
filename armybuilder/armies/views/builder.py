"""The builder page. It sends each edit here, and gets the builder back as a fragment."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts.models import User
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


@dataclass
class Answer:
    """What became of an edit."""

    # The newest revision up to which the device knows of every change.
    seen: int = 0
    outcome: str = ""
    notice: str = ""
    refused: bool = False
    new_row: str = ""
    hired: bool = False


def _render(
    request: HttpRequest, template: str, army_state: ArmyState, opened: Iterable[str], answer: Answer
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
    return _render(request, "armies/builder/page.html", army_state, request.GET.get("open", "").split(), Answer())


def _apply(user: User, army_id: UUID, change: object, seen: int) -> EditResult:
    if change == {"op": "undo"}:
        return services.undo(user, army_id, seen)
    if change == {"op": "redo"}:
        return services.redo(user, army_id, seen)
    edit = read_edit(change)
    try:
        return services.edit(user, army_id, edit)
    except Refused as error:
        if error.code != "changed_elsewhere" or access.as_owner(user, army_id)[0].revision.number != seen:
            raise
    # Nobody else has changed the army, so the value was moved by the player's own edits, which waited ahead of it.
    return services.edit(user, army_id, edit.but(was={}))


def _new_rows(result: EditResult, entries: Iterable[Unit | Character]) -> list[str]:
    had = {row_id(entry) for entry in result.before.draft.entries}
    return [row_id(entry) for entry in entries if row_id(entry) not in had]


def _answer_to(result: EditResult, seen: int) -> Answer:
    hired = _new_rows(result, result.after.draft.characters)
    added = _new_rows(result, result.after.draft.units)
    answer = Answer(seen=result.after.revision.number, new_row=next(iter(hired + added), ""), hired=bool(hired))
    if result.before.revision.number > seen:
        answer.seen = seen
        answer.outcome = "also_changed"
        answer.notice = _("This army was also changed in another tab or on another device. You now see both changes.")
    if result.withdrew:
        answer.outcome = "withdrawn"
        answer.notice = _("This change withdrew your roster. Submit it again when it is ready.")
    return answer


def _apply_once(request: HttpRequest, army_id: UUID, seen: int) -> tuple[ArmyState | None, Answer]:
    """The army is None unless this very request changed it. A repeat gets the answer that the first one got."""
    user = user_of(request)
    text = request.POST["edit"]
    key = request.POST.get("idempotency_key", "")
    try:
        with idempotency.claim(user.pk, key, (request.path, text)) as row:
            result = _apply(user, army_id, load_json(text.encode()), seen)
            answer = _answer_to(result, seen)
            if key:
                row.body = json.dumps(asdict(answer))
                row.save(update_fields=["body"])
    except idempotency.Repeated as repeated:
        return None, Answer(**json.loads(repeated.first.body or "{}"))
    except Unreadable as error:
        return None, Answer(seen, "unreadable", fault_reason(error.faults[0]), refused=True)
    except Refused as error:
        return None, Answer(seen, error.code, refusal_message(error), refused=True)
    return result.after, answer


@require_POST
def edit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    """Without an `edit`, it only opens or closes rows. A refusal comes back as a notice beside the army as it is."""
    opened = set(request.POST.get("open", "").split())
    number = request.POST.get("revision", "")
    seen = int(number) if number.isdecimal() and len(number) < 10 else 0
    army_state, answer = None, Answer(seen)
    if "edit" in request.POST:
        army_state, answer = _apply_once(request, army_id, seen)
    if not army_state:
        army_state = access.as_owner(user_of(request), army_id, lock=False)[0]
    if answer.hired:
        # A new character's dice are in his row.
        opened.add(answer.new_row)
    if answer.outcome == "withdrawn" and "open" not in request.POST:
        # Another page has sent the edit on, and draws no builder.
        messages.warning(request, f"{army_state.name}. {answer.notice}")
    return _render(request, "armies/builder/builder.html", army_state, opened, answer)
