"""A battle together with its armies, and who may see it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.chronicle import log
from armybuilder.armies.models import Army, Seal
from armybuilder.armies.seals import Roster, roster_numbered
from armybuilder.armies.storage import Stored
from armybuilder.web.errors import forbidden, not_found
from armybuilder.wording.problems import worded

from .models import Battle, Result, Side, State


def names(armies: Iterable[Stored]) -> str:
    return " + ".join(army.name for army in armies)


@dataclass(frozen=True)
class Bout:
    battle: Battle
    sides: tuple[list[Stored], list[Stored]]
    ready: frozenset[UUID]
    # Each army's latest word on the result, while the battle is being fought.
    claims: dict[UUID, Result]

    @property
    def armies(self) -> list[Stored]:
        return [*self.sides[0], *self.sides[1]]

    @property
    def disputed(self) -> bool:
        claims = self.claims.values()
        return any(claim.disputes for claim in claims) or len({claim.winner for claim in claims}) > 1

    def side_of(self, army_id: UUID) -> int | None:
        return next((n for n, side in enumerate(self.sides) if any(a.army.pk == army_id for a in side)), None)

    def seal_of(self, current: Stored) -> Seal | None:
        return next((seal for seal in current.seals if seal.battle_id == self.battle.pk), None)

    def log(self, viewer: Viewer, code: str, first: int | None = 0, reason: str = "") -> None:
        """`first` is the side to name first."""
        if self.battle.circle_id and self.battle.state != State.PROPOSED:
            one, other = names(self.sides[first or 0]), names(self.sides[1 - (first or 0)])
            log(viewer, code, involves=self.armies, one=one, other=other, reason=reason)


def title_of(bout: Bout) -> str:
    return _("{one} against {other}").format(one=names(bout.sides[0]), other=names(bout.sides[1]) or "…")


def load(battles: QuerySet[Battle], armies: Mapping[UUID, Stored] | None = None, lock: bool = False) -> list[Bout]:
    """At most three queries for any number of battles, if their armies are given."""
    rows = list(battles.select_related("result"))
    ids = [battle.pk for battle in rows]
    sides: dict[UUID, list[Side]] = defaultdict(list)
    for side in Side.objects.filter(battle__in=ids).order_by("pk"):
        sides[side.battle_id].append(side)
    claims: dict[UUID, dict[UUID, Result]] = defaultdict(dict)
    # What was said before a battle was cancelled and started again no longer counts.
    since = {battle.pk: battle.started for battle in rows if battle.state == State.STARTED and battle.started}
    for claim in Result.objects.filter(battle__in=since).order_by("pk") if since else ():
        if claim.army_id and claim.created >= since[claim.battle_id]:
            claims[claim.battle_id][claim.army_id] = claim
    if armies is None:
        wanted = Army.objects.filter(pk__in=[side.army_id for own in sides.values() for side in own])
        armies = {current.army.pk: current for current in (storage.lock if lock else storage.load)(wanted)}
    return [_bout(battle, sides[battle.pk], armies, claims[battle.pk]) for battle in rows]


def _bout(battle: Battle, sides: list[Side], armies: Mapping[UUID, Stored], claims: dict[UUID, Result]) -> Bout:
    sides = [side for side in sides if side.army_id in armies]
    first, second = ([armies[side.army_id] for side in sides if side.side == number] for number in (0, 1))
    submitted = {side.army_id: armies[side.army_id].army.submitted for side in sides}
    ready = (s.army_id for s in sides if s.ready and (since := submitted[s.army_id]) and s.ready >= since)
    return Bout(battle, (first, second), frozenset(ready), claims)


def find_battle(user: User, battle_id: UUID, lock: bool = False) -> tuple[Bout, Viewer]:
    """With `lock`, it takes the circle's lock, then the battle's, then its armies'."""
    battles = Battle.objects.filter(pk=battle_id)
    if not (battle := battles.first()):
        raise not_found()
    circle = access.lock_circle(battle.circle_id) if lock and battle.circle_id else None
    if lock:
        list(battles.select_for_update(no_key=True).values_list("pk"))
    viewer = access.viewer_in(user, battle.circle_id) if battle.circle_id else Viewer(user)
    bout = next(iter(load(battles, lock=lock)), None)
    if not bout or (bout.battle.state == State.PROPOSED and not viewer.organiser):
        raise not_found()
    if not battle.circle_id and not any(map(viewer.owns, bout.armies)):
        raise not_found()
    access.require_running(circle)
    return bout, viewer


def as_organiser(user: User, battle_id: UUID, lock: bool = True) -> tuple[Bout, Viewer]:
    bout, viewer = find_battle(user, battle_id, lock)
    if not viewer.organiser:
        raise forbidden()
    return bout, viewer


def as_participant(user: User, battle_id: UUID, lock: bool = True) -> tuple[Bout, Viewer]:
    """One of its players, or the organiser."""
    bout, viewer = find_battle(user, battle_id, lock)
    if not viewer.organiser and not any(map(viewer.owns, bout.armies)):
        raise forbidden(_("Only this battle’s players and the organiser can do this."))
    return bout, viewer


def sees_roster(viewer: Viewer, bout: Bout, current: Stored) -> bool:
    """Whether the viewer may see the army as it stands in this battle, its dead included."""
    if seal := bout.seal_of(current):
        return viewer.sees_through(current) >= seal.number
    if bout.battle.circle_id or viewer.owns(current):
        return viewer.owns(current)
    # A friendly shows rosters as they stand, so only while it lasts, and not one that has joined a campaign since.
    offered = bout.battle.started if bout.side_of(current.army.pk) else bout.battle.created
    joined_since = current.army.joined and offered and current.army.joined > offered
    return bout.battle.state == State.STARTED and not joined_since


def visible_roster(viewer: Viewer, bout: Bout, current: Stored) -> Roster | None:
    """A campaign's battle has rosters once it has sealed them; a friendly one shows them as they stand."""
    seal = bout.seal_of(current)
    if not sees_roster(viewer, bout, current) or (bout.battle.circle_id and not seal):
        return None
    if seal:
        return roster_numbered(current, seal.number, seal.number)
    return Roster(current.draft.as_file(), worded(current.report, current.draft.rules))


def friendlies(user: User) -> QuerySet[Battle]:
    own = Side.objects.filter(army__owner=user).values("battle")
    return Battle.objects.filter(circle=None, pk__in=own).exclude(state=State.CALLED_OFF).order_by("-created")
