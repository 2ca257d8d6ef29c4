"""A battle together with its armies, and who may act in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import F, Prefetch, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Army, Seal
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.army import PlayedRoster
from armybuilder.rules.scenarios import Terms
from armybuilder.web.errors import forbidden, not_found
from armybuilder.web.locks import lock_rows

from .models import Battle, Result, Side, State
from .plans.rules.plan import Plan, follow

AnyRoster = TypeVar("AnyRoster", ArmyFile, PlayedRoster)


def names(armies: Iterable[ArmyState]) -> str:
    return " + ".join(army.name for army in armies)


def marked_name(army_state: ArmyState) -> str:
    """C8: its name, which says so if it has dropped out."""
    if army_state.army.dropped_out:
        return _("{name} (dropped out)").format(name=army_state.name)
    return army_state.name


def marked_names(armies: Iterable[ArmyState]) -> str:
    return " + ".join(map(marked_name, armies))


@dataclass(frozen=True)
class BattleState:
    """A battle as it stands: its row, its armies by side, who is ready, and what its players have claimed."""

    battle: Battle
    sides: tuple[list[ArmyState], list[ArmyState]]
    ready: frozenset[UUID]
    # Each army's latest word on the result, while the battle is being fought.
    claims: dict[UUID, Result]

    @property
    def id(self) -> UUID:
        return self.battle.pk

    @property
    def armies(self) -> list[ArmyState]:
        return [*self.sides[0], *self.sides[1]]

    @property
    def disputed(self) -> bool:
        claims = self.claims.values()
        objectives = {str(claim.objectives) for claim in claims if claim.objectives is not None}
        differ = len({claim.winner for claim in claims}) > 1 or len(objectives) > 1
        return differ or any(claim.disputes for claim in claims)

    @property
    def dropped_out(self) -> list[ArmyState]:
        return [army_state for army_state in self.armies if army_state.army.dropped_out]

    def opponents_of(self, army_state: ArmyState) -> list[ArmyState]:
        one, other = self.sides
        return one if self.side_of(army_state.id) == 1 else other

    def armies_of(self, viewer: Viewer) -> list[ArmyState]:
        """Those that they play or keep."""
        return [army_state for army_state in self.armies if viewer.owns(army_state)]

    def side_of(self, army_id: UUID) -> int | None:
        for number, side in enumerate(self.sides):
            if any(army_state.id == army_id for army_state in side):
                return number
        return None

    def army(self, army_id: UUID) -> ArmyState:
        for army_state in self.armies:
            if army_state.id == army_id:
                return army_state
        raise not_found()

    def row_of(self, army_state: ArmyState) -> Side:
        return next(row for row in self.battle.ordered_sides if row.army_id == army_state.id)

    def terms_for(self, army_state: ArmyState) -> Terms:
        if not self.battle.scenario:
            return Terms()
        return self.battle.scenario.scenario.terms_of(self.battle.role_of(self.side_of(army_state.id)))

    def deployed_plan(self, army_state: ArmyState) -> Plan | None:
        row = self.row_of(army_state)
        if not row.deployed:
            return None
        if self.battle.circle_id:
            return Plan.model_validate(row.plan)
        # A friendly battle seals nothing, so its roster may have changed since.
        return follow(row.plan, row.unit_keys, army_state.draft)

    def without_camp(self, army_state: ArmyState, roster: AnyRoster) -> AnyRoster:
        """B3: once a plan is deployed, what it leaves in camp is out of the battle."""
        plan = self.deployed_plan(army_state)
        if not plan:
            return roster
        units = tuple(unit for unit in roster.units if plan.placing_of(unit).place != "camp")
        characters = tuple(one for one in roster.characters if one.id not in plan.camp_characters)
        return roster.but(units=units, characters=characters)

    def seal_of(self, army_state: ArmyState) -> Seal | None:
        if not self.battle.has_started:
            return None
        return next((seal for seal in army_state.seals if seal.battle_id == self.battle.pk), None)

    def awaits_casualties(self, army_state: ArmyState) -> bool:
        """The result was decided by an organiser who could not see this roster, and its player has not spoken yet.

        They can until the army's next battle starts. After that it takes a correction.
        """
        result = self.battle.result
        if not result or str(army_state.id) in result.casualties:
            return False
        seal = self.seal_of(army_state)
        return seal is not None and seal.number == army_state.sealed

    def log(self, viewer: Viewer, code: str, first: int | None = 0, reason: str = "", **more: Any) -> None:
        """`first` is the side to name first."""
        if self.battle.circle_id and self.battle.state != State.PROPOSED:
            one, other = names(self.sides[first or 0]), names(self.sides[1 - (first or 0)])
            log(viewer, code, involves=self.armies, battle=str(self.id), one=one, other=other, reason=reason, **more)


def title_of(battle_state: BattleState) -> str:
    one, other = battle_state.sides
    return _("{one} against {other}").format(one=names(one), other=names(other) or "…")


def name_of(battle_state: BattleState) -> str:
    return battle_state.battle.shown_name or title_of(battle_state)


def load(
    battles: QuerySet[Battle], armies: Mapping[UUID, ArmyState] | None = None, lock: bool = False
) -> list[BattleState]:
    """At most three queries for any number of battles, if their armies are given."""
    rows = list(battles.select_related("result", "scenario").defer("scenario__briefings"))
    sides = Side.objects.order_by("pk")
    if armies is not None:
        # A list shows no plan.
        sides = sides.defer("plan", "unit_keys", "scouting")
    prefetch_related_objects(rows, Prefetch("sides", sides, to_attr="ordered_sides"))
    if being_fought := [battle for battle in rows if battle.state == State.STARTED]:
        # What was said before a battle was cancelled and started again no longer counts.
        claims = Result.objects.filter(army__isnull=False, created__gte=F("battle__started")).order_by("pk")
        prefetch_related_objects(being_fought, Prefetch("results", claims, to_attr="claims"))
    if armies is None:
        wanted = Army.objects.filter(pk__in=[side.army_id for battle in rows for side in battle.ordered_sides])
        found = storage.lock(wanted) if lock else storage.load(wanted)
        armies = {army_state.id: army_state for army_state in found}
    return [_battle_state(battle, armies) for battle in rows]


def _battle_state(battle: Battle, armies: Mapping[UUID, ArmyState]) -> BattleState:
    sides: tuple[list[ArmyState], list[ArmyState]] = ([], [])
    ready = set()
    for side in battle.ordered_sides:
        if side.army_id not in armies:
            continue
        army_state = armies[side.army_id]
        sides[side.side].append(army_state)
        submitted = army_state.army.submitted
        if side.ready and submitted and side.ready >= submitted:
            ready.add(side.army_id)
    claims = {}
    if battle.state == State.STARTED:
        claims = {claim.army_id: claim for claim in battle.claims if claim.army_id}
    return BattleState(battle, sides, frozenset(ready), claims)


def lock_battle(battle_id: UUID) -> None:
    lock_rows(Battle.objects.filter(pk=battle_id))


def find_battle(user: User, battle_id: UUID, lock: bool = False, ended_too: bool = False) -> tuple[BattleState, Viewer]:
    """With `lock`, it takes the circle's lock, then the battle's, then its armies'."""
    battles = Battle.objects.filter(pk=battle_id)
    if not (battle := battles.first()):
        raise not_found()
    circle = access.lock_circle(battle.circle_id) if lock and battle.circle_id else None
    if lock:
        lock_battle(battle_id)
    viewer = access.viewer_in(user, battle.circle_id) if battle.circle_id else Viewer(user)
    battle_state = next(iter(load(battles, lock=lock)), None)
    if not battle_state:
        raise not_found()
    if battle_state.battle.state == State.PROPOSED and not viewer.organiser:
        raise not_found(_("This battle’s round is not published. The organiser may have taken it back."))
    if not battle.circle_id and not battle_state.armies_of(viewer):
        raise not_found()
    if not ended_too:
        access.require_running(circle)
    return battle_state, viewer


def as_organiser(user: User, battle_id: UUID, lock: bool = True) -> tuple[BattleState, Viewer]:
    battle_state, viewer = find_battle(user, battle_id, lock)
    viewer.require_organiser()
    return battle_state, viewer


def as_participant(user: User, battle_id: UUID, lock: bool = True) -> tuple[BattleState, Viewer]:
    """One of its players, or the organiser."""
    battle_state, viewer = find_battle(user, battle_id, lock)
    if not viewer.organiser and not battle_state.armies_of(viewer):
        raise forbidden(_("Only this battle’s players and the organiser can do this."))
    return battle_state, viewer
