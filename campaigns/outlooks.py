"""Works out what `armybuilder.armies` asks about its armies in campaigns."""

from collections import defaultdict
from uuid import UUID

from django.db.models import F

from armybuilder.armies.models import Army
from armybuilder.armies.outlooks import Outlook
from battles.models import UNFINISHED, Side
from battles.scenarios.coming import find_coming_battles

from .war.state import War, read_war


def _opponents(army_ids: list[UUID]) -> dict[UUID, set[UUID]]:
    """In the published battles that have no result yet."""
    rows = Side.objects.filter(army__in=army_ids, battle__circle__isnull=False, battle__state__in=UNFINISHED)
    rows = rows.annotate(other=F("battle__sides__army"), others_side=F("battle__sides__side"))
    opponents = defaultdict(set)
    for army_id, side, other, others_side in rows.values_list("army", "side", "other", "others_side"):
        if side != others_side:
            opponents[army_id].add(other)
    return opponents


def find_outlooks(armies: list[Army]) -> dict[UUID, Outlook]:
    with_scenarios, showing = [], []
    wars: dict[UUID | None, War] = {}
    for army in armies:
        assert army.circle
        if army.circle.scenarios:
            with_scenarios.append(army.pk)
        if army.shows_team:
            showing.append(army.pk)
        if army.circle.has_rewards and army.circle_id not in wars:
            wars[army.circle_id] = read_war(army.circle)
    coming = find_coming_battles(with_scenarios) if with_scenarios else {}
    opponents = _opponents(showing) if showing else {}

    found = {}
    for army in armies:
        earned = wars[army.circle_id].rewards.get(army.pk, ()) if army.circle_id in wars else ()
        found[army.pk] = Outlook(coming.get(army.pk), earned, frozenset(opponents.get(army.pk, ())))
    return found
