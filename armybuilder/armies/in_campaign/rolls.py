"""C4 to C6: dice that count. A roll is stored, with its cost, in the transaction that makes it."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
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

from .. import access, saving
from ..access import Viewer
from ..models import Army, Revision, Seal
from ..storage import ArmyState, update
from .chronicle import log

ROLLS = (Hire, RollCharacter, ReplaceFree, Favour)


class RollRequest(Value):
    id: str
    character: str
    characteristic: str | None = Field(None, description="Set when the favour's re-roll is asked for.")


def requests_of(army_state: ArmyState) -> list[RollRequest]:
    """Those that are still open: a request goes with its placeholder, or with the favour."""
    if not army_state.army.roll_requests:
        return []
    listed = {character.id: character for character in army_state.draft.characters}
    requests = map(RollRequest.model_validate, army_state.army.roll_requests)
    return [
        request
        for request in requests
        if (character := listed.get(request.character))
        and (not favour_bar(army_state.draft, character) if request.characteristic else not character.rolled)
    ]


def find_request(army_state: ArmyState, request_id: str) -> RollRequest:
    for request in requests_of(army_state):
        if request.id == request_id:
            return request
    raise Refused("no_such_request")


def _set_requests(army_state: ArmyState, requests: list[RollRequest]) -> None:
    update(army_state, roll_requests=[request.model_dump() for request in requests])


def _ask(army_state: ArmyState, character: str, characteristic: str | None = None) -> None:
    others = [request for request in requests_of(army_state) if request.character != character]
    request = RollRequest(id=new_key(saving.CHANCE), character=character, characteristic=characteristic)
    _set_requests(army_state, [*others, request])


def _keep(army_state: ArmyState, viewer: Viewer, draft: Draft, character: Character, code: str) -> ArmyState:
    after = saving.store(army_state, viewer, replace_character(draft, character))
    log(viewer, code, after, details=[roll_of(character)], roster=draft.battle, private=True)
    return after


def _name_taken(army_state: ArmyState, spellings: list[str]) -> bool:
    """By anyone in the campaign's drafts or sealed rosters. The database searches their text, so no army is loaded.

    A name that is taken is only drawn again, which tells the player nothing.
    """
    saving.lock_names_and_looks(army_state)
    drafts = Army.objects.filter(circle=army_state.army.circle_id).values("head")
    sealed = Seal.objects.filter(army__circle=army_state.army.circle_id).values("revision")
    named = Q()
    for spelling in spellings:
        named |= Q(content__contains=f'"name":"{spelling}"')
    return Revision.objects.filter(named, pk__in=drafts.union(sealed)).exists()


def player_of(army_state: ArmyState) -> Player:
    if not army_state.army.circle:
        return Player(saving.CHANCE, language())
    return Player(saving.CHANCE, language(), partial(_name_taken, army_state))


def roll(army_state: ArmyState, viewer: Viewer, change: Edit) -> ArmyState:
    """One of ROLLS, on a campaign army whose lock the caller holds. Nothing refuses it for what the dice gave."""
    access.require_open(army_state)
    assert army_state.army.circle
    must_ask = army_state.army.circle.organisers_roll and not viewer.organiser
    draft = change.apply(army_state.draft, player_of(army_state))
    if isinstance(change, Favour):
        if must_ask and isinstance(change, FavourReroll):
            saving.withdraw(army_state, viewer)
            _ask(army_state, change.character, change.characteristic)
            return army_state
        return _keep(army_state, viewer, draft, find_character(draft, change.character), "favour")

    character = find_character(draft, change.character) if isinstance(change, RollCharacter) else draft.characters[-1]
    placeholder = character.but(rolled=None)
    unrolled = replace_character(draft, placeholder)
    saving.check(army_state, unrolled)
    check_roll(unrolled, placeholder)
    if not must_ask:
        return _keep(army_state, viewer, draft, character, "rolled")
    after = saving.save(army_state, viewer, unrolled)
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
def roll_as_organiser(user: User, army_id: UUID, data: OrganisersRoll) -> None:
    """An organiser who also plays can answer a request without seeing the roster."""
    army_state, viewer = access.as_organiser(user, army_id, sight=data.request is None)
    access.require_open(army_state)
    request = (
        find_request(army_state, data.request) if data.request else RollRequest(id="", character=data.character or "")
    )
    character = find_character(army_state.draft, request.character)
    if request.characteristic and character.rolled:
        thrown: Any = data.die
        if thrown:
            require_known("die", str(thrown), [str(face + 1) for face in range(army_state.draft.rules.characters.die)])
        rolled = dice.reroll(army_state.draft.rules, character.rolled, request.characteristic, saving.CHANCE, thrown)
    else:
        _require_rollable(army_state, viewer, character)
        if thrown := data.rolled:
            require_possible(army_state.draft, thrown)
            # The favour is the player's to use afterwards.
            thrown = thrown.but(reroll=None, swap=None)
        rolled = thrown or dice.roll_character(army_state.draft, saving.CHANCE)
    if thrown:
        code = "table_dice"
    elif request.characteristic:
        code = "favour"
    else:
        code = "rolled"
    after = _keep(army_state, viewer, army_state.draft, character.but(rolled=rolled), code)
    _set_requests(after, requests_of(after))


def _require_rollable(army_state: ArmyState, viewer: Viewer, character: Character) -> None:
    try:
        if character.rolled:
            raise Refused("roll_final", name=character.tag)
        check_roll(army_state.draft, character)
    except Refused:
        if viewer.sees_draft(army_state):
            raise
        raise Refused("request_barred") from None
