"""The builder page. It sends its edits here, and gets the builder back as a fragment."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from armybuilder.accounts.services import user_of
from armybuilder.web.errors import not_found

from .. import access
from ..models import Shelf
from .builder_context import BuilderContext
from .builder_edits import Answer, apply_edits
from .ready_made import starter_cards
from .staff_rows import ROLL_CARD, staff_section
from .summary import heading, summary
from .unit_rows import early_panels, part_sections


def _context(builder: BuilderContext, answer: Answer) -> dict[str, object]:
    return {
        "army": heading(builder),
        "starters": starter_cards(builder),
        "parts": part_sections(builder),
        "staff": staff_section(builder),
        "summary": summary(builder),
        "answer": answer,
    }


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
    opened, touched = request.GET.get("open", "").split(), request.GET.get("touched", "").split()
    builder_context = BuilderContext(army_state, frozenset(opened), touched)
    context = _context(builder_context, Answer()) | {"early": early_panels(builder_context)}
    return render(request, "armies/builder/page.html", context)


def _with_roll_card(opened: Iterable[str], row: str) -> set[str]:
    """It takes the place of the last one's."""
    return {other for other in opened if not other.startswith(ROLL_CARD)} | {ROLL_CARD + row}


@require_POST
def edit(request: HttpRequest, army_id: UUID) -> HttpResponse:
    """Without an `edit`, it only opens or closes rows. A refusal comes back as a notice beside the army as it is."""
    army_state, answer = apply_edits(request, army_id)
    if not army_state:
        army_state = access.as_owner(user_of(request), army_id, lock=False)[0]
    opened = set(request.POST.get("open", "").split())
    if answer.rolled:
        opened = _with_roll_card(opened, answer.rolled)
    if answer.outcome == "withdrawn" and "open" not in request.POST:
        # Another page has sent the edit on, and draws no builder.
        messages.warning(request, f"{army_state.name}. {answer.notice}")
    touched = [*answer.touched, *request.POST.get("touched", "").split()]
    builder_context = BuilderContext(army_state, frozenset(opened), touched)
    response = render(request, "armies/builder/builder.html", _context(builder_context, answer))
    # Only a page that 0.1.0 drew sends this field, and it lacks the styles for this answer.
    if "once" in request.POST:
        response["HX-Refresh"] = "true"
    return response
