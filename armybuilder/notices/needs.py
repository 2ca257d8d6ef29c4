"""Whatever enters an organiser's "Needs you", as a notice."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.advice import Need, needs
from campaigns.board import Board
from campaigns.war.orders import deadline_has_passed

from .due import Due
from .wording import in_every_language

PREFIX = "needs_"
# Somebody else's doing, who waits for the answer.
_URGENT = ("roll", "applicant", "late", "forfeit", "dead_end")
_SETTING_UP = ("invite", "invited", "deal", "plan")


def _stage(board: Board, need: Need) -> object:
    """A need's text changes as things move. Only a new stage is worth a new notice."""
    if need.code == "decide":
        return any(one.id == need.battle and one.disputed for one in board.current_battles)
    if need.code == "orders":
        return board.next_round_number, deadline_has_passed(board)
    if need.code in ("orders_given", "pair"):
        return board.next_round_number
    return None


def _path(board: Board, need: Need) -> str:
    if need.code == "decide":
        return reverse("battle", args=[need.battle])
    return reverse("campaign", args=[board.id], fragment="needs")


def for_an_organiser(board: Board) -> Iterator[Due]:
    """The board is that organiser's own."""
    assert board.member
    worded = in_every_language(lambda: {need.but(message=""): need.message for need in needs(board)})
    for need, english in worded[""].items():
        about = (need.army, need.battle, need.round, need.request, need.applicant, need.encounter, _stage(board, need))
        text = {language: messages.get(need, english) for language, messages in worded.items()}
        can_wait = need.code not in _URGENT
        known = need.code in _SETTING_UP or (need.code == "pair" and not board.rounds)
        yield Due(board.member.user_id, PREFIX + need.code, _path(board, need), about, {"text": text}, can_wait, known)
