"""What a campaign's channels are told. The board is nobody's, so it holds only what every member may see."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation

from armybuilder.armies.models import Event
from armybuilder.wording.events import headline
from armybuilder.wording.posts import Post
from battles.models import Battle
from campaigns import announcements
from campaigns.board import Board, round_name

from .delivery.message import Line, Message
from .models import Channel

_RESULTS = ("won", "drawn", "forfeit", "double_forfeit", "corrected_won", "corrected_drawn")
# They undo something that was posted.
_RETRACTIONS = ("round_moved", "round_taken_back", "swapped", "unplanned", "cancelled", "resumed")
_ORDERS = ("orders_deadline", "orders_deadline_dropped")
_POSTED = ("round_published", "planned", "ended", *_ORDERS, *_RESULTS, *_RETRACTIONS)


def _lines_of(post: Post) -> list[str]:
    return post.text.rstrip("\n").split("\n")


def _standings(board: Board) -> list[dict[str, Any]]:
    rows = []
    for row in board.standings:
        counted = row.model_dump(mode="json", include={"army", "rank", "points", "wins", "draws", "losses", "koku"})
        rows.append({"name": board.armies[row.army].name, **counted})
    return rows


def _message(board: Board, channel: Channel, type_: str, texts: list[str], **data: Any) -> Message:
    url = channel.url_of(reverse("campaign", args=[board.id]))
    with_map = board.on_the_map and type_ in ("round_published", "standings", "ended")
    if with_map:
        data["map"] = channel.url_of(reverse("api:map_png", args=[board.id]))
    title, *lines = texts
    return Message(
        type=type_,
        title=title,
        lines=[*(Line(text=line) for line in lines), Line(url=url)],
        with_map=with_map,
        data={"url": url, **data},
    )


def _title_of(board: Board, battle: Battle) -> str:
    """Two armies can meet again, and a result can be corrected rounds later."""
    rounds = [round_name(round_) for round_ in board.rounds if round_.number == battle.round]
    return " · ".join(filter(None, (board.circle.name, *rounds, battle.shown_name)))


def _of_an_event(board: Board, channel: Channel, event: Event) -> Message:
    told = [board.circle.name, headline(event.code, event.army_name, event.values)]
    data = dict(event.values)
    # It is not among the board's rounds if it has been taken back since.
    round_ = next((one for one in board.rounds if one.number == event.values.get("number")), None)
    battle = board.battles.filter(pk=event.values["battle"]).first() if "battle" in event.values else None
    if battle:
        data["number"] = battle.round
        told[0] = _title_of(board, battle)
    elif round_ and event.code == "round_published":
        told = _lines_of(announcements.pairings(board, round_, ""))
        data["battles"] = []
        for battle_state in board.battles_in(round_):
            sides = [[{"army": str(one.id), "name": one.name} for one in side] for side in battle_state.sides]
            data["battles"].append({"id": str(battle_state.id), "sides": sides})
    elif round_ and event.code == "round_moved":
        told += announcements.when(round_)
    elif event.code == "ended":
        # The board's names the winning team too.
        told[1] = board.ending or told[1]
        told += _lines_of(announcements.standings(board, ""))[1:]
        data["standings"] = _standings(board)
    return _message(board, channel, event.code, told, **data).but(created=event.created)


def _for_a_channel(board: Board, channel: Channel, events: list[Event]) -> Iterator[Message]:
    for event in events:
        yield _of_an_event(board, channel, event)
    codes = {event.code for event in events}
    if codes.intersection(_RESULTS) and board.no_battle_waits and "ended" not in codes:
        told = _lines_of(announcements.standings(board, ""))
        if board.open_round:
            told += announcements.conquests(board, board.open_round)
        yield _message(board, channel, "standings", told, standings=_standings(board))


def posts_for(board: Board, event_ids: QuerySet[Any]) -> list[tuple[Channel, Message]]:
    events = Event.objects.filter(pk__in=event_ids, code__in=_POSTED).order_by("pk")
    posts = []
    for channel in Channel.objects.filter(circle=board.circle, state=Channel.State.ON).order_by("created"):
        since_it_was_added = [event for event in events if event.created >= channel.created]
        with translation.override(channel.language), timezone.override(channel.time_zone):
            posts += [(channel, message) for message in _for_a_channel(board, channel, since_it_was_added)]
    return posts
