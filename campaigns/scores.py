"""What the standings are computed from, read as bare values: a large campaign has thousands of results."""

from collections import Counter
from collections.abc import Collection, Container
from uuid import UUID

from armybuilder.armies.models import Circle, Seal
from battles.models import Side

from .standings import Game


def read_games(circle: Circle, states: Collection[str], armies: Container[UUID]) -> list[Game]:
    """A battle with no result counts as a draw."""
    rows = Side.objects.filter(battle__circle=circle, battle__state__in=states).values_list(
        "battle", "army", "side", "battle__round", "battle__result__winner", "battle__forfeit"
    )
    games: dict[UUID, Game] = {}
    for battle_id, army_id, side, number, winner, forfeit in rows:
        if battle_id not in games:
            games[battle_id] = Game(number or 1, ([], []), winner, both_lost=forfeit and winner is None)
        if army_id in armies:
            games[battle_id].sides[side].append(army_id)
    return list(games.values())


def count_fallen(circle: Circle) -> Counter[UUID]:
    """By army."""
    seals = Seal.objects.filter(army__circle=circle, superseded=False, fallen__0__isnull=False)
    counts: Counter[UUID] = Counter()
    for army_id, fallen in seals.values_list("army", "fallen"):
        counts[army_id] += len(fallen or ())
    return counts
