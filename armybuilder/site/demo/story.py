"""The demo's introduction, dispatches, reports and pictures, all of them public."""

import json
from importlib.resources import files
from itertools import cycle
from uuid import UUID

from armybuilder.accounts.models import User
from armybuilder.pictures.models import Use
from battles import reports
from battles.models import State
from campaigns.board import as_member
from campaigns.story import front, photos

from .pictures import DAWN, DUSK, NIGHT, NOON, paint


def tell_the_story(organiser: User, campaign_id: UUID) -> None:
    texts = json.loads((files(__package__) / "story.json").read_bytes())
    opening = front.Front(introduction=texts["introduction"], public_story=True, listed=True)
    front.change_front(organiser, campaign_id, opening)
    cover = photos.NewCaption(caption=texts["cover"])
    photos.add(organiser, Use.CAMPAIGN, campaign_id, paint(DAWN, "red", "blue", seed=4), cover)

    board = as_member(organiser, campaign_id)
    board.read_all_battles()
    finished = []
    for round_, dispatch in zip(board.rounds, texts["dispatches"], strict=True):
        front.write_dispatch(organiser, round_.pk, front.Dispatch(text=dispatch))
        finished += [one for one in board.battles_in(round_) if one.battle.state == State.FINISHED]

    scenes = cycle(zip((NOON, DUSK, NIGHT), texts["captions"], strict=True))
    for number, battle_state in enumerate(finished):
        assert battle_state.battle.result
        for side, army_state in enumerate(battle_state.armies):
            won = side == battle_state.battle.result.winner
            text = texts["victories" if won else "defeats"][number]
            written = reports.WrittenReport(text=text, honour=f"unit:{number + 3}" if won else None)
            reports.write(army_state.army.owner, battle_state.id, army_state.id, written)
        if number % 2 == 0:
            (weather, caption), (left, right) = next(scenes), battle_state.armies
            picture = paint(weather, left.look.colour, right.look.colour, seed=number)
            photos.add(left.army.owner, Use.BATTLE, battle_state.id, picture, photos.NewCaption(caption=caption))

    first = next(iter(board.armies.values()))
    marching = paint(DUSK, first.look.colour, None, seed=9)
    photos.add(first.army.owner, Use.ARMY, first.id, marching, photos.NewCaption(caption=texts["army_caption"]))
