"""The characters that a player may bring from the previous season."""

from collections.abc import Collection

from armybuilder.accounts.models import User
from armybuilder.armies import storage
from armybuilder.armies.in_campaign import honours, seals
from armybuilder.armies.models import Army
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.careers import SeasonServed
from armybuilder.rules.veterans import survivors

from ..board import Board


def last_seasons_army(board: Board, user: User) -> ArmyState | None:
    """If the organiser allows veterans. Until that season has ended, any of them may yet fall."""
    if not board.campaign.veterans or not board.campaign.previous_id:
        return None
    own = Army.objects.filter(circle=board.campaign.previous_id, circle__ended=True, owner=user, kept_for="")
    found = storage.load(own)
    return found[0] if found and survivors(found[0].draft) else None


def copy_careers(old: ArmyState, new: ArmyState, character_ids: Collection[str]) -> None:
    assert old.army.circle
    rosters = seals.rosters(old, old.battle)
    for career in honours.careers_of(old, rosters, honours.honours_through(old, old.battle)):
        if career.id in character_ids:
            fought = [post for post in career.posts if post.battle <= old.sealed]
            served = SeasonServed(campaign=old.army.circle.name, posts=fought, honours=career.honours)
            for season in (*career.earlier, served):
                new.army.earlier_careers.create(character=career.id, season=season.model_dump(mode="json"))
