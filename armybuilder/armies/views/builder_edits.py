"""Applies the edits that the builder page sends, each once, and says what became of them."""

import json
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.formats.json_file import load_json
from armybuilder.rules.army import Character
from armybuilder.rules.edits import read_edit
from armybuilder.rules.edits.base import Edit
from armybuilder.rules.edits.between_battles import ReplaceFree
from armybuilder.rules.edits.characters import ChangeCharacter, Hire
from armybuilder.rules.edits.ready_made import UseStarter
from armybuilder.rules.reading import Unreadable
from armybuilder.rules.refusals import Refused
from armybuilder.views import idempotency
from armybuilder.wording.faults import fault_reason
from armybuilder.wording.refusals import refusal_message
from armybuilder.wording.terms import office_label

from .. import access, services
from ..services import EditResult
from ..storage import ArmyState
from .builder_context import row_id

# The page sends the rest in its next request.
_MOST_EDITS = 20
_UNDO, _REDO = {"op": "undo"}, {"op": "redo"}


@dataclass
class Answer:
    """What became of the edits. The outcome and the notice are the last one's."""

    # The newest revision up to which the device knows of every change.
    seen: int = 0
    outcome: str = ""
    notice: str = ""
    refused: bool = False
    new_row: str = ""
    # The row of a character who was just hired.
    rolled: str = ""
    # The rows that they changed, the latest first.
    touched: list[str] = field(default_factory=list)
    # How many are settled.
    done: int = 0


def _edit(user: User, army_id: UUID, edit: Edit, seen: int) -> EditResult:
    try:
        return services.edit(user, army_id, edit)
    except Refused as error:
        if error.code != "changed_elsewhere" or access.as_owner(user, army_id)[0].revision.number != seen:
            raise
    # Nobody else has changed the army, so the value was moved by the player's own edits, which waited ahead of it.
    return services.edit(user, army_id, edit.but(was={}))


def _side_effects(result: EditResult, edit: ChangeCharacter) -> str:
    """What giving one character an office or a unit did to the others."""
    earlier = {character.id: character for character in result.before.draft.characters}
    sentences = []
    for other in result.after.draft.characters:
        was = earlier[other.id]
        if other.id != edit.character and other.office != was.office:
            text = _("{name} has given up the office, and is now: {office}.")
            sentences.append(text.format(name=other.tag, office=office_label(result.after.draft.rules, other.office)))
        if was.leads and not other.leads and not (other.id == edit.character and "leads" in edit.set):
            sentences.append(_("{name} no longer leads a unit.").format(name=other.tag))
    return " ".join(sentences)


def _answer_to(result: EditResult, edit: Edit | None, seen: int) -> Answer:
    answer = Answer(seen=result.after.revision.number)
    earlier = {row_id(entry): entry for entry in result.before.draft.entries}
    for entry in result.after.draft.entries:
        row = row_id(entry)
        if entry != earlier.get(row):
            answer.touched.append(row)
        if row not in earlier and not answer.new_row and not isinstance(edit, UseStarter):
            answer.new_row = row
            if isinstance(entry, Character) and isinstance(edit, Hire | ReplaceFree):
                answer.rolled = row

    notices = []
    if isinstance(edit, ChangeCharacter) and (side_effects := _side_effects(result, edit)):
        answer.outcome = "side_effect"
        notices.append(side_effects)
    if result.before.revision.number > seen:
        answer.seen = seen
        answer.outcome = "also_changed"
        notices.append(_("This army was also changed in another tab or on another device. You now see both changes."))
    if result.withdrew:
        answer.outcome = "withdrawn"
        notices.append(_("This change withdrew your roster. Submit it again when it is ready."))
    answer.notice = " ".join(notices)
    return answer


def _apply(user: User, army_id: UUID, change: object, seen: int) -> tuple[ArmyState, Answer]:
    edit = None
    if change == _UNDO:
        result = services.undo(user, army_id, seen)
    elif change == _REDO:
        result = services.redo(user, army_id, seen)
    else:
        edit = read_edit(change)
        result = _edit(user, army_id, edit, seen)
    return result.after, _answer_to(result, edit, seen)


def _apply_once(request: HttpRequest, army_id: UUID, text: str, key: str, seen: int) -> tuple[ArmyState | None, Answer]:
    """The army is None unless this very request changed it. A repeat gets the answer that the first one got."""
    user = user_of(request)
    try:
        with idempotency.claim(user.pk, key, (request.path, text)) as row:
            army_state, answer = _apply(user, army_id, load_json(text.encode()), seen)
            if key:
                row.body = json.dumps(asdict(answer))
                row.save(update_fields=["body"])
    except idempotency.Repeated as repeated:
        return None, Answer(**json.loads(repeated.first.body or "{}"))
    except Unreadable as error:
        return None, Answer(seen, "unreadable", fault_reason(error.faults[0]), refused=True)
    except Refused as error:
        return None, Answer(seen, error.code, refusal_message(error), refused=True)
    return army_state, answer


def apply_edits(request: HttpRequest, army_id: UUID) -> tuple[ArmyState | None, Answer]:
    """In order, each a step of its own to undo. It stops after one that has something to tell the player."""
    number = request.POST.get("revision", "")
    army_state, answer = None, Answer(seen=int(number) if number.isdecimal() and len(number) < 10 else 0)
    texts = request.POST.getlist("edit")[:_MOST_EDITS]
    keys = request.POST.getlist("idempotency_key")[: len(texts)]
    for text, key in zip_longest(texts, keys, fillvalue=""):
        earlier = answer
        army_state, answer = _apply_once(request, army_id, text, key, earlier.seen)
        answer.new_row = answer.new_row or earlier.new_row
        answer.rolled = answer.rolled or earlier.rolled
        answer.touched += earlier.touched
        answer.done = earlier.done + 1
        if answer.outcome:
            break
    return army_state, answer
