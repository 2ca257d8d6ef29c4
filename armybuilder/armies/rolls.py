"""C4 to C6: dice that count. A roll is stored, with its cost, in the transaction that makes it."""

from typing import Any
from uuid import UUID

from django.db import transaction
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules import dice
from armybuilder.rules.army import Character, Rolled
from armybuilder.rules.changes import roll_of
from armybuilder.rules.checks.characters import roll_bar
from armybuilder.rules.commitments import check_roll
from armybuilder.rules.draft import Draft, new_key
from armybuilder.rules.edits.base import Edit, Player, require_known
from armybuilder.rules.edits.between_battles import ReplaceFree
from armybuilder.rules.edits.characters import (
    Favour,
    FavourReroll,
    Hire,
    RollCharacter,
    favour_bar,
    find_character,
    replace_character,
)
from armybuilder.rules.reading import refuse_any
from armybuilder.rules.references import roll_faults
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Positive, Value
from armybuilder.wording.terms import language

from . import access, saving
from .access import Viewer
from .chronicle import log
from .storage import Stored, update

ROLLS = (Hire, RollCharacter, ReplaceFree, Favour)


class RollRequest(Value):
    id: str
    character: str
    characteristic: str | None = Field(None, description="Set when the favour's re-roll is asked for.")


def requests_of(current: Stored) -> list[RollRequest]:
    """Those that are still open: a request goes with its placeholder, or with the favour."""
    if not current.army.roll_requests:
        return []
    listed = {character.id: character for character in current.draft.characters}
    requests = map(RollRequest.model_validate, current.army.roll_requests)
    return [
        request
        for request in requests
        if (character := listed.get(request.character))
        and (not favour_bar(current.draft, character) if request.characteristic else not character.rolled)
    ]


def find_request(current: Stored, request_id: str) -> RollRequest:
    for request in requests_of(current):
        if request.id == request_id:
            return request
    raise Refused("no_such_request")


def _set_requests(current: Stored, requests: list[RollRequest]) -> None:
    update(current, roll_requests=[request.model_dump() for request in requests])


def _ask(current: Stored, character: str, characteristic: str | None = None) -> None:
    others = [request for request in requests_of(current) if request.character != character]
    request = RollRequest(id=new_key(saving.CHANCE), character=character, characteristic=characteristic)
    _set_requests(current, [*others, request])


def _keep(current: Stored, viewer: Viewer, draft: Draft, character: Character, code: str) -> Stored:
    after = saving.store(current, viewer, replace_character(draft, character))
    log(viewer, code, after, details=[roll_of(character)], roster=draft.battle, private=True)
    return after


def roll(current: Stored, viewer: Viewer, wish: Edit) -> Stored:
    """One of ROLLS, on a campaign army whose lock the caller holds. Nothing refuses it for what the dice gave."""
    access.require_open(current)
    assert current.army.circle
    must_ask = current.army.circle.organisers_roll and not viewer.organiser
    draft = wish.apply(current.draft, Player(saving.CHANCE, language()))
    if isinstance(wish, Favour):
        if must_ask and isinstance(wish, FavourReroll):
            saving.withdraw(current, viewer)
            _ask(current, wish.character, wish.characteristic)
            return current
        return _keep(current, viewer, draft, find_character(draft, wish.character), "favour")

    character = find_character(draft, wish.character) if isinstance(wish, RollCharacter) else draft.characters[-1]
    placeholder = character.but(rolled=None)
    unrolled = replace_character(draft, placeholder)
    saving.check(current, unrolled)
    check_roll(unrolled, placeholder)
    if not must_ask:
        return _keep(current, viewer, draft, character, "rolled")
    after = saving.save(current, viewer, unrolled)
    _ask(after, character.id)
    return after


class OrganisersRoll(Value):
    """Names a request or a placeholder. Without `rolled` or `die`, the server rolls."""

    request: Key | None = None
    character: Key | None = None
    rolled: Rolled | None = Field(None, description="A character's dice, thrown at the table.")
    die: Positive | None = Field(None, description="The favour's re-roll, thrown at the table.")


def require_possible(draft: Draft, rolled: Rolled) -> None:
    refuse_any(roll_faults("rolled", rolled, draft.rules))
    if reason := roll_bar(draft, rolled):
        raise Refused(f"impossible_{reason}", counts=sorted(set(dice.trait_counts(draft))))


@transaction.atomic
def roll_as_organiser(user: User, army_id: UUID, wish: OrganisersRoll) -> None:
    """An organiser who also plays can answer a request without seeing the roster."""
    current, viewer = access.as_organiser(user, army_id, sight=wish.request is None)
    access.require_open(current)
    request = (
        find_request(current, wish.request) if wish.request else RollRequest(id="", character=wish.character or "")
    )
    character = find_character(current.draft, request.character)
    if request.characteristic and character.rolled:
        thrown: Any = wish.die
        if thrown:
            require_known("die", str(thrown), [str(face + 1) for face in range(current.draft.rules.characters.die)])
        rolled = dice.reroll(current.draft.rules, character.rolled, request.characteristic, saving.CHANCE, thrown)
    else:
        _require_rollable(current, viewer, character)
        if thrown := wish.rolled:
            require_possible(current.draft, thrown)
            # The favour is the player's to use afterwards.
            thrown = thrown.but(reroll=None, swap=None)
        rolled = thrown or dice.roll_character(current.draft, saving.CHANCE)
    code = "table_dice" if thrown else "favour" if request.characteristic else "rolled"
    after = _keep(current, viewer, current.draft, character.but(rolled=rolled), code)
    _set_requests(after, requests_of(after))


def _require_rollable(current: Stored, viewer: Viewer, character: Character) -> None:
    try:
        if character.rolled:
            raise Refused("roll_final", name=character.tag)
        check_roll(current.draft, character)
    except Refused:
        if viewer.sees_draft(current):
            raise
        raise Refused("request_barred") from None
