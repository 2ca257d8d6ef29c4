"""W10: who holds what, replayed from the deal, the results and the cessions. Pure."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from .maps import Theatre

# A battle's two sides. A side's first army is the one that claims.
Sides = Sequence[Sequence[UUID]]


@dataclass(frozen=True)
class Holdings:
    """A province that has no holder is neutral. An army has at most one home, and holds it."""

    holders: Mapping[str, UUID]
    homes: Mapping[UUID, str]

    def is_home(self, province: str) -> bool:
        return province in self.holders and self.homes.get(self.holders[province]) == province

    def can_be_taken_from(self, province: str, side: Sequence[UUID]) -> bool:
        if province not in self.holders:
            return True
        return self.holders[province] in side and not self.is_home(province)

    def koku(self, theatre: Theatre) -> Counter[UUID]:
        """W11: of each army, its home included."""
        koku: Counter[UUID] = Counter()
        for province, army in self.holders.items():
            koku[army] += theatre.provinces[province].koku
        return koku

    def koku_outside_home(self, theatre: Theatre, army: UUID) -> dict[str, int]:
        """W12: by province, the richest first."""
        land = [key for key, holder in self.holders.items() if holder == army and not self.is_home(key)]
        return {key: theatre.provinces[key].koku for key in theatre.richest_first(land)}


@dataclass(frozen=True)
class Result:
    """A final result, a forfeit too. It has no winner after a draw, or if both sides lost."""

    battle: UUID
    round: int
    sides: Sides
    claims: Sequence[str | None]
    winner: int | None


@dataclass(frozen=True)
class Cession:
    """With no army, it frees the province. Its round is the last one published when it was made, or 0."""

    round: int
    province: str
    army: UUID | None
    home: bool = False
    reason: str = ""


@dataclass(frozen=True)
class Episode:
    """A line of a province's story.

    `army` was dealt it, took it or was ceded it; or claimed it and `failed` to win; or won, but the claim had `lapsed`.
    `holder` had it until then. The deal has no cause.
    """

    province: str
    what: Literal["dealt", "taken", "failed", "lapsed", "ceded", "freed"]
    army: UUID | None
    holder: UUID | None = None
    home: bool = False
    cause: Result | Cession | None = None


@dataclass(frozen=True)
class History:
    holdings: Holdings
    episodes: Sequence[Episode]

    def story(self, province: str) -> list[Episode]:
        return [episode for episode in self.episodes if episode.province == province]


def replay(deal: Holdings, events: Iterable[Result | Cession], after_round: int | None = None) -> History:
    """The events come in the order in which they first became final. A corrected result keeps its place."""
    episodes = []
    for province, army in deal.holders.items():
        episodes.append(Episode(province, "dealt", army, home=deal.is_home(province)))
    holdings = deal
    for event in events:
        if after_round is not None and event.round > after_round:
            continue
        if isinstance(event, Cession):
            happened = [_ceded(holdings, event)]
        else:
            happened = _fought_for(holdings, event)
        for episode in happened:
            if episode.what in ("taken", "ceded", "freed"):
                holdings = _handed_over(holdings, episode)
        episodes += happened
    return History(holdings, episodes)


def _ceded(holdings: Holdings, cession: Cession) -> Episode:
    holder = holdings.holders.get(cession.province)
    if cession.army is None:
        return Episode(cession.province, "freed", None, holder, cause=cession)
    return Episode(cession.province, "ceded", cession.army, holder, cession.home, cession)


def _fought_for(holdings: Holdings, result: Result) -> list[Episode]:
    episodes = []
    for side, province in enumerate(result.claims):
        if province is None:
            continue
        army, holder = result.sides[side][0], holdings.holders.get(province)
        if side != result.winner:
            episodes.append(Episode(province, "failed", army, holder, cause=result))
        elif holdings.can_be_taken_from(province, result.sides[1 - side]):
            episodes.append(Episode(province, "taken", army, holder, cause=result))
        else:
            episodes.append(Episode(province, "lapsed", army, holder, cause=result))
    # Where both sides claimed one province, its story ends with the winner.
    return sorted(episodes, key=lambda episode: episode.what != "failed")


def _handed_over(holdings: Holdings, episode: Episode) -> Holdings:
    holders, homes = dict(holdings.holders), dict(holdings.homes)
    if holdings.is_home(episode.province):
        del homes[holders[episode.province]]
    if episode.army is None:
        holders.pop(episode.province, None)
    else:
        holders[episode.province] = episode.army
        if episode.home:
            # It keeps any earlier home, as ordinary land.
            homes[episode.army] = episode.province
    return Holdings(holders, homes)


def changed_hands(before: Holdings, after: Holdings) -> dict[str, tuple[UUID | None, UUID | None]]:
    """For a correction's preview: each such province, with its old holder and its new one."""
    changed = {}
    for province in sorted({*before.holders, *after.holders}):
        old, new = before.holders.get(province), after.holders.get(province)
        if old != new:
            changed[province] = (old, new)
    return changed
