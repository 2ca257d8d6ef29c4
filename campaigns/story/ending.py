"""The podium, and the season's records. They hold nothing that the standings do not."""

from collections import Counter
from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from armybuilder.rules.looks import WithLook
from armybuilder.rules.values import Points, Value
from battles.models import State

from ..board import Board
from ..standings import Game

_PLACES = 3
# Past these, a shared place or record says nothing.
_MOST_ON_THE_PODIUM = 6
_MOST_HOLDERS = 3
_RECORDS = {
    "wins": _("Most victories"),
    "streak": _("Longest run of victories"),
    "victory_points": _("Best difference in victory points"),
    "koku": _("Most koku held"),
    "conquests": _("Most provinces taken"),
    "fallen": _("Most characters lost"),
}


class PodiumPlace(WithLook):
    place: int
    army: UUID
    name: str
    player: str | None
    points: Points


class SeasonRecord(Value):
    code: str
    title: str
    value: int
    armies: list[UUID]
    names: list[str]


class SeasonEnding(Value):
    final: bool = Field(description="The campaign has ended. Until then, this is how it stands.")
    message: str
    podium: list[PodiumPlace] = Field(description="Drop-outs have no place on it.")
    records: list[SeasonRecord]


def podium(board: Board) -> list[PodiumPlace]:
    place_of: dict[int, int] = {}
    places = []
    for count, row in enumerate(board.contenders[:_MOST_ON_THE_PODIUM], 1):
        place, army_state = place_of.setdefault(row.rank, count), board.armies[row.army]
        if place <= _PLACES:
            player = army_state.player if board.tells_the_story else None
            look = army_state.look._asdict()
            places.append(
                PodiumPlace(place=place, army=row.army, name=army_state.name, player=player, points=row.points, **look)
            )
    return places


def _streaks(games: list[Game]) -> Counter[UUID]:
    running: Counter[UUID] = Counter()
    longest: Counter[UUID] = Counter()
    for game in sorted(games, key=lambda game: game.round):
        for number, side in enumerate(game.sides):
            for army in side:
                running[army] = running[army] + 1 if game.outcome_for(number) == "win" else 0
                longest[army] = max(longest[army], running[army])
    return longest


def _records(board: Board) -> list[SeasonRecord]:
    episodes = board.war.history.episodes if board.on_the_map else ()
    measures: dict[str, Mapping[UUID, int]] = {
        "wins": {row.army: row.wins for row in board.standings},
        # One victory is no run.
        "streak": {army: run for army, run in _streaks(board.games([State.FINISHED])).items() if run > 1},
        "victory_points": {row.army: row.victory_points for row in board.standings},
        "koku": {row.army: row.koku for row in board.standings},
        "conquests": Counter(episode.army for episode in episodes if episode.what == "taken" and episode.army),
        "fallen": board.scores.fallen,
    }
    records = []
    for code, values in measures.items():
        best = max(values.values(), default=0)
        holders = [army_state for army_state in board.armies.values() if values.get(army_state.id) == best]
        if best > 0 and 0 < len(holders) <= _MOST_HOLDERS:
            ids, names = [one.id for one in holders], [one.name for one in holders]
            records.append(SeasonRecord(code=code, title=str(_RECORDS[code]), value=best, armies=ids, names=names))
    return records


def ending_of(board: Board) -> SeasonEnding:
    return SeasonEnding(final=board.circle.ended, message=board.ending, podium=podium(board), records=_records(board))


def if_ended(board: Board) -> SeasonEnding | None:
    return ending_of(board) if board.circle.ended else None
