"""W9: keeping each battle's claims right. Whoever calls the functions that take no user holds the circle's lock."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from armybuilder.armies.models import Circle
from armybuilder.rules.refusals import Refused
from battles import battle_states
from battles.models import Battle, Side, Stake, State

from ..board import Board, read_board
from ..models import Campaign, Orders, Round
from .rules.claims import check_claims, choose_claims
from .rules.holdings import Sides
from .rules.maps import Province, Theatre
from .rules.situation import Situation
from .state import read_war


def orders_for(campaign_id: UUID, number: int) -> dict[UUID, list[str]]:
    return dict(Orders.objects.filter(army__circle=campaign_id, round=number).values_list("army", "provinces"))


def _stake(province: Province) -> dict[str, object]:
    return Stake(key=province.key, label=province.label, terrain=province.terrain).model_dump(mode="json")


def stakes_of(theatre: Theatre, keys: Sequence[str | None]) -> list[dict[str, object] | None]:
    return [_stake(theatre.provinces[key]) if key else None for key in keys]


def keys_of(battle: Battle) -> list[str | None]:
    return [stake["key"] if stake else None for stake in battle.stakes or (None, None)]


def _with_sides(battles: QuerySet[Battle]) -> list[tuple[Battle, Sides]]:
    sides: dict[UUID, tuple[list[UUID], list[UUID]]] = defaultdict(lambda: ([], []))
    for row in Side.objects.filter(battle__in=battles).only("battle", "army", "side").order_by("pk"):
        sides[row.battle_id][row.side].append(row.army_id)
    return [(battle, sides[battle.pk]) for battle in battles.order_by("created", "pk")]


def _claiming(situation: Situation, keys: Sequence[str | None]) -> Situation:
    return replace(situation, claimed=situation.claimed.union(filter(None, keys)))


def fault_in(situation: Situation, sides: Sides, keys: Sequence[str | None]) -> Refused | None:
    try:
        check_claims(situation, sides, keys)
    except Refused as refused:
        return refused
    return None


def _choose(board: Board, situation: Situation, number: int, battles: QuerySet[Battle]) -> Situation:
    """For those battles of one round. The answer has their claims too."""
    # Until the homes are dealt there is nothing to fight for, or the first result would take the deal's place.
    if not board.war.history.episodes:
        return situation
    open_ones = []
    for battle, sides in _with_sides(battles):
        if battle.by_hand and not fault_in(situation, sides, keys_of(battle)):
            situation = _claiming(situation, keys_of(battle))
        else:
            open_ones.append((battle, sides))
    ranked = [row.army for row in board.standings]
    chosen = choose_claims(situation, [sides for _battle, sides in open_ones], orders_for(board.id, number), ranked)
    for (battle, _sides), stakes in zip(open_ones, chosen, strict=True):
        battle.stakes = stakes_of(situation.theatre, stakes.provinces)
        battle.attacker = stakes.attacker
        battle.by_hand = False
        situation = _claiming(situation, stakes.provinces)
    Battle.objects.bulk_update([battle for battle, _sides in open_ones], ["stakes", "attacker", "by_hand"])
    return situation


def _is_on_the_map(campaign_id: UUID) -> bool:
    return bool(Campaign.objects.values_list("theatre", flat=True).get(pk=campaign_id))


def an_organiser_plays(circle: Circle) -> bool:
    organisers = circle.members.filter(organiser=True).values("user")
    return circle.armies.filter(owner__in=organisers, kept_for="").exists()


def follow_proposals(campaign_id: UUID) -> None:
    """Until a round is published, its claims follow whatever they depend on."""
    proposals = Round.objects.filter(campaign=campaign_id, published=False).order_by("number")
    if not _is_on_the_map(campaign_id) or not proposals:
        return
    board = read_board(campaign_id, None, lock=True)
    situation = board.war.situation()
    for round_ in proposals:
        # W7: a proposal's claims give its orders away, and every organiser sees it.
        if an_organiser_plays(board.circle):
            Campaign.objects.filter(pk=board.id, orders_closed__lt=round_.number).update(orders_closed=round_.number)
        battles = Battle.objects.filter(circle=campaign_id, round=round_.number, state=State.PROPOSED)
        situation = _choose(board, situation, round_.number, battles)


def after_a_battle(circle_id: UUID, **kwargs: object) -> None:
    follow_proposals(circle_id)


def choose_again(campaign_id: UUID, battle_ids: Collection[UUID], keep_by_hand: bool = False) -> None:
    """For battles that are new or have changed. Those that have started keep theirs."""
    if not _is_on_the_map(campaign_id):
        return
    if not keep_by_hand:
        Battle.objects.filter(pk__in=battle_ids).update(by_hand=False)
    planned = Battle.objects.filter(pk__in=battle_ids, state=State.PLANNED)
    if numbers := sorted({number or 1 for number in planned.values_list("round", flat=True)}):
        board = read_board(campaign_id, None, lock=True)
        situation = board.war.situation(apart_from=set(planned.values_list("pk", flat=True)))
        for number in numbers:
            situation = _choose(board, situation, number, planned.filter(round=number))
    follow_proposals(campaign_id)


def after_cancelling(campaign_id: UUID, battle_id: UUID) -> None:
    """A forfeit's claims were free for other battles, and one that began before the map has none."""
    if not _is_on_the_map(campaign_id):
        return
    [(battle, sides)] = _with_sides(Battle.objects.filter(pk=battle_id))
    situation = read_war(Circle.objects.get(pk=campaign_id)).situation(apart_from=[battle_id])
    if not battle.stakes or fault_in(situation, sides, keys_of(battle)):
        choose_again(campaign_id, [battle_id])


def follow_edits(campaign_id: UUID, provinces: Collection[Province]) -> None:
    """Battles keep a copy of each claim's name and terrain."""
    fresh = {province.key: _stake(province) for province in provinces}
    changed = []
    for battle in Battle.objects.filter(circle=campaign_id, stakes__isnull=False).only("stakes"):
        stakes = [stake and fresh.get(stake["key"], stake) for stake in battle.stakes or ()]
        if stakes != battle.stakes:
            battle.stakes = stakes
            changed.append(battle)
    Battle.objects.bulk_update(changed, ["stakes"])


def situation_for(battle: Battle) -> Situation:
    """A proposal gives way to the organiser's choice, but for what they chose themselves."""
    if not battle.circle:
        raise Refused("no_map")
    war = read_war(battle.circle)
    war.require_map()
    situation = war.situation(apart_from=[battle.pk])
    others = Battle.objects.filter(circle=battle.circle, state=State.PROPOSED, by_hand=True).exclude(pk=battle.pk)
    if battle.state == State.PROPOSED:
        for other in others:
            situation = _claiming(situation, keys_of(other))
    return situation


def sides_of(battle_state: battle_states.BattleState) -> Sides:
    return [[army_state.id for army_state in side] for side in battle_state.sides]
