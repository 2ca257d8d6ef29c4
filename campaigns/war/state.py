"""The war as it stands, worked out from a campaign's rows in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import Exists, Max, OuterRef, QuerySet

from armybuilder.armies.models import Circle, Seal
from armybuilder.rules.army import Reward
from armybuilder.rules.refusals import Refused
from armybuilder.rules.ruleset import Words
from battles import models as battles
from battles.models import UNFINISHED, State

from .. import models
from ..standings import Game
from .rules.holdings import Cession, Episode, History, Holdings, Result, replay
from .rules.maps import Map, Province, Theatre, japan, theatre_of
from .rules.rewards import Earned, RewardRates, earned
from .rules.situation import Situation

# An army file holds 100 rewards for a roster, gifts included.
_MOST_EARNED_LINES = 60


class Engagement(NamedTuple):
    """A published battle, as far as the war goes."""

    id: UUID
    round: int
    name: str
    state: str
    sides: tuple[list[UUID], list[UUID]]
    claims: Sequence[str | None]
    attacker: int | None
    winner: int | None
    forfeit: bool
    first_result: int | None


@dataclass(frozen=True)
class War:
    """Shared between requests, so nothing in it is ever changed."""

    map: Map
    own_map: bool
    picture_id: UUID | None
    theatre: Theatre
    deal: Holdings
    dealt_after: int
    # Those that were fought come in the order in which they started.
    battles: Sequence[Engagement]
    # Each after the id of the result that it follows.
    cessions: Sequence[tuple[int, Cession]]
    team_of: dict[UUID, UUID]
    rates: RewardRates
    gifts: dict[UUID, list[Reward]]

    def require_map(self) -> None:
        if not self.theatre.provinces:
            raise Refused("no_map")

    @cached_property
    def events(self) -> list[Result | Cession]:
        placed: list[tuple[int, int, Result | Cession]] = []
        for battle in self.battles:
            if battle.first_result and any(battle.claims):
                result = Result(battle.id, battle.round, battle.sides, battle.claims, battle.winner)
                placed.append((battle.first_result, 0, result))
        for number, (after_result, cession) in enumerate(self.cessions, 1):
            placed.append((after_result, number, cession))
        return [event for _result, _number, event in sorted(placed)]

    @cached_property
    def history(self) -> History:
        return replay(self.deal, self.events)

    @property
    def holdings(self) -> Holdings:
        return self.history.holdings

    def holdings_after(self, round_: int | None) -> Holdings:
        if round_ is None:
            return self.holdings
        return replay(self.deal, self.events, round_).holdings

    @cached_property
    def koku(self) -> Counter[UUID]:
        return self.holdings.koku(self.theatre)

    @property
    def deal_is_fixed(self) -> bool:
        # Battles that were fought before anyone held land leave the homes to be dealt.
        if not self.theatre.provinces or not self.history.episodes:
            return False
        return any((battle.first_result or 0) > self.dealt_after for battle in self.battles)

    def taken_in(self, round_: int) -> list[Episode]:
        taken = [episode for episode in self.history.episodes if episode.what == "taken"]
        return [episode for episode in taken if episode.cause and episode.cause.round == round_]

    @cached_property
    def unfinished(self) -> list[Engagement]:
        return [battle for battle in self.battles if battle.state in UNFINISHED]

    def situation(self, apart_from: Collection[UUID] = ()) -> Situation:
        """`apart_from` are the battles whose own claims are in question."""
        claimed: set[str] = set()
        for battle in self.unfinished:
            if battle.id not in apart_from:
                claimed.update(filter(None, battle.claims))
        return Situation(self.theatre, self.holdings, self.team_of, frozenset(claimed))

    @cached_property
    def ever_held_or_claimed(self) -> set[str]:
        return {episode.province for episode in self.history.episodes} | self.situation().claimed

    @cached_property
    def _last_outcomes(self) -> dict[UUID, str]:
        outcomes = {}
        for battle in self.battles:
            if battle.state == State.FINISHED and not battle.forfeit:
                game = Game(battle.round, battle.sides, battle.winner)
                for number, side in enumerate(battle.sides):
                    outcomes.update(dict.fromkeys(side, game.outcome_for(number)))
        return outcomes

    def _reward(self, line: Earned) -> Reward:
        label = self.theatre.provinces[line.province].label if line.province else None
        return Reward(cause=line.cause, points=line.points, label=label, capped=line.capped)

    @cached_property
    def rewards(self) -> dict[UUID, tuple[Reward, ...]]:
        """By army, for those that may have any."""
        armies = {*self.holdings.holders.values(), *self._last_outcomes, *self.gifts}
        return {army_id: self._rewards_of(army_id) for army_id in armies}

    def _rewards_of(self, army_id: UUID) -> tuple[Reward, ...]:
        land = self.holdings.koku_outside_home(self.theatre, army_id)
        rewards = list(map(self._reward, earned(self.rates, self._last_outcomes.get(army_id), land)))
        if rest := rewards[_MOST_EARNED_LINES:]:
            together = rest[-1].but(points=sum(reward.points for reward in rest), label=Words(en="…"))
            rewards[_MOST_EARNED_LINES:] = [together]
        return (*rewards, *self.gifts.get(army_id, ()))


def map_of(drawing: models.Drawing | None) -> Map:
    if not drawing:
        return japan()
    if drawing.view:
        return Map.model_validate({"view": drawing.view, "provinces": drawing.provinces})
    changes = {change["key"]: change for change in drawing.provinces}
    provinces = []
    for province in japan().provinces:
        if province.key in changes:
            province = Province.model_validate(dict(province) | changes[province.key])
        provinces.append(province)
    return japan().but(provinces=tuple(provinces))


def latest_result(circle_id: UUID) -> int:
    """Results are stored under the circle's lock, so their ids put them in order with no clock."""
    return int(battles.Result.objects.filter(battle__circle=circle_id).aggregate(id=Max("pk", default=0))["id"])


def unspent_gifts(campaign_id: UUID) -> QuerySet[models.Gift]:
    sealed = Seal.objects.filter(army=OuterRef("army"), number=OuterRef("roster"), superseded=False)
    return models.Gift.objects.filter(~Exists(sealed), campaign=campaign_id).order_by("created", "pk")


def _read_battles(circle: Circle, theatre: Theatre) -> list[Engagement]:
    sides = battles.Side.objects.filter(battle__circle=circle, battle__state__in=(*UNFINISHED, State.FINISHED))
    columns = ("round", "name", "state", "stakes", "attacker", "result__winner", "forfeit", "first_result")
    rows = sides.order_by("battle__started", "battle__created", "pk").values_list(
        "battle", "army", "side", *(f"battle__{column}" for column in columns)
    )
    found: dict[UUID, Engagement] = {}
    for battle_id, army_id, side, number, name, state, stakes, *rest in rows:
        if battle_id not in found:
            claims: list[str | None] = [None, None]
            for place, stake in enumerate(stakes or ()):
                # With no lock, the theatre may have been read just before it grew.
                if stake and stake["key"] in theatre.provinces:
                    claims[place] = stake["key"]
            found[battle_id] = Engagement(battle_id, number or 1, name, state, ([], []), claims, *rest)
        found[battle_id].sides[side].append(army_id)
    return list(found.values())


def _read(circle: Circle) -> War:
    campaign = models.Campaign.objects.get(pk=circle.pk)
    drawing = models.Drawing.objects.filter(pk=circle.pk).first()
    map_ = map_of(drawing)
    theatre = theatre_of(map_, {province.key for province in map_.provinces}.intersection(campaign.theatre))
    holders, homes, cessions = {}, {}, []
    if theatre.provinces:
        for dealt in campaign.deal.filter(province__in=theatre.provinces).order_by("pk"):
            holders[dealt.province] = dealt.army_id
            if dealt.home:
                homes[dealt.army_id] = dealt.province
        for row in campaign.cessions.filter(province__in=theatre.provinces).order_by("pk"):
            cessions.append((row.after_result, Cession(row.round, row.province, row.army_id, row.home, row.reason)))
    gifts = defaultdict(list)
    if circle.has_rewards:
        for gift in unspent_gifts(circle.pk):
            gifts[gift.army_id].append(Reward(cause="gift", points=gift.points, label=Words(en=gift.reason)))
    return War(
        map=map_,
        own_map=bool(drawing and drawing.view),
        picture_id=drawing.picture_id if drawing else None,
        theatre=theatre,
        deal=Holdings(holders, homes),
        dealt_after=campaign.dealt_after,
        battles=_read_battles(circle, theatre),
        cessions=cessions,
        team_of={army: team for army, team in circle.armies.values_list("pk", "team_id") if team},
        rates=RewardRates.model_validate(campaign.rewards),
        gifts=dict(gifts),
    )


# By a circle's id and its stamp, which every change to the war replaces.
_wars: dict[tuple[UUID, UUID], War] = {}
_MOST_WARS = 16


def read_war(circle: Circle) -> War:
    key = circle.pk, circle.stamp
    if remembered := _wars.get(key):
        return remembered
    war = _read(circle)
    # A service takes its stamp before it writes, so what it reads on the way is not what that stamp stands for.
    if not connection.in_atomic_block:
        if len(_wars) >= _MOST_WARS:
            _wars.clear()
        _wars[key] = war
    return war
