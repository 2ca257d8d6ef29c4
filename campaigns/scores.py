"""What the standings are computed from, read as bare values: a large campaign has thousands of results."""

from collections import Counter
from collections.abc import Collection, Container
from uuid import UUID

from armybuilder.armies.models import Circle, Seal
from battles.models import Battle, ScenarioVersion, Side

from .standings import Game


def _victory_points(circle: Circle) -> dict[UUID, list[int]]:
    """By battle, for those whose result names objectives."""
    if not circle.scenarios:
        return {}
    scored = Battle.objects.filter(circle=circle, result__objectives__isnull=False)
    versions = ScenarioVersion.objects.filter(pk__in=scored.values("scenario")).only("content")
    scenarios = {version.pk: version.scenario for version in versions}
    points = {}
    for battle_id, version_id, achieved in scored.values_list("pk", "scenario", "result__objectives"):
        # A result may have come in between the two queries.
        if achieved and version_id in scenarios:
            points[battle_id] = scenarios[version_id].victory_points(achieved)
    return points


def read_games(circle: Circle, states: Collection[str], armies: Container[UUID]) -> list[Game]:
    """A battle with no result counts as a draw."""
    rows = Side.objects.filter(battle__circle=circle, battle__state__in=states).values_list(
        "battle", "army", "side", "battle__round", "battle__result__winner", "battle__forfeit"
    )
    games: dict[UUID, Game] = {}
    points = _victory_points(circle)
    for battle_id, army_id, side, number, winner, forfeit in rows:
        if battle_id not in games:
            both_lost = forfeit and winner is None
            games[battle_id] = Game(number or 1, ([], []), winner, both_lost, points.get(battle_id, (0, 0)))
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
