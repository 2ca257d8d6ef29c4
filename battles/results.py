"""C12: how a battle ends."""

import datetime
from collections.abc import Collection, Mapping
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import submissions
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.in_campaign.deaths import bury_the_dead
from armybuilder.armies.storage import ArmyState, roster_in
from armybuilder.rules.army import PlayedRoster
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import ByKey, Count, Flag, Key, Notes, Several, Value
from armybuilder.web.errors import forbidden

from . import battle_states, services, sight
from .battle_states import BattleState
from .models import Result, State
from .scenarios import objectives
from .scenarios.coming import use_own_bonus
from .scenarios.objectives import Achieved
from .services import SideNumber


class Casualties(Value):
    fallen: tuple[str, ...] = ()
    losses: dict[str, int] = {}
    general_fell: bool = False


class Outcome(Value):
    """For an army that is left out, what was entered before stands."""

    winner: SideNumber | None = Field(description="The winning side, or null for a draw.")
    fallen: dict[UUID, Several[Key]] = Field({}, description="For each army, the ids of its characters who fell.")
    losses: dict[UUID, ByKey[Count]] = Field({}, description="For each army, the figures lost by unit number.")
    general_fell: dict[UUID, Flag] = {}
    objectives: Achieved | None = Field(
        None, description="For each side, the places in the scenario's `objectives` of those that it achieved."
    )

    def named(self) -> set[UUID]:
        """The armies of which it reports a casualty."""
        reports: tuple[Mapping[UUID, object], ...] = (self.fallen, self.losses, self.general_fell)
        return {army for report in reports for army, value in report.items() if value}

    def mentioned(self) -> set[UUID]:
        """Those too of which it says that they had none."""
        return {*self.fallen, *self.losses, *self.general_fell}


def casualties_in(result: Result | None, army_id: UUID) -> Casualties:
    return Casualties.model_validate(result.casualties.get(str(army_id), {})) if result else Casualties()


def roster_of(battle_state: BattleState, army_state: ArmyState) -> PlayedRoster:
    return roster_in(seal) if (seal := battle_state.seal_of(army_state)) else army_state.draft.roster


def roster_on_the_field(battle_state: BattleState, army_state: ArmyState) -> PlayedRoster:
    return battle_state.without_camp(army_state, roster_of(battle_state, army_state))


def _casualties(
    battle_state: BattleState, army_state: ArmyState, outcome: Outcome, earlier: Result | None
) -> Casualties:
    army_id, roster = army_state.id, roster_of(battle_state, army_state)
    before = casualties_in(earlier, army_id)
    fielded = [character.id for character in roster.characters if character.fielded]
    # The messages name nobody: an organiser who also plays may not have seen this roster.
    if not set(outcome.fallen.get(army_id, ())) <= set(fielded):
        raise Refused("not_on_field", name=army_state.name)
    figures = {str(unit.number): unit.figures for unit in roster.units}
    if any(lost > figures.get(number, -1) for number, lost in outcome.losses.get(army_id, {}).items()):
        raise Refused("losses_too_high", name=army_state.name)
    fallen = set(outcome.fallen.get(army_id, before.fallen))
    losses = {number: lost for number, lost in outcome.losses.get(army_id, before.losses).items() if lost}
    if plan := battle_state.deployed_plan(army_state):
        camp = {number for number, placing in plan.units.items() if placing.place == "camp"}
        if army_id in outcome.fallen and fallen & set(plan.camp_characters):
            raise Refused("in_camp", name=army_state.name)
        if army_id in outcome.losses and losses.keys() & camp:
            raise Refused("in_camp", name=army_state.name)
        # A claim from before the deployment may name them, and must not keep the result from being entered.
        fallen -= set(plan.camp_characters)
        losses = {number: lost for number, lost in losses.items() if number not in camp}
    general_fell = outcome.general_fell.get(army_id, before.general_fell)
    return Casualties(fallen=tuple(sorted(fallen)), losses=losses, general_fell=general_fell)


def store_result(
    battle_state: BattleState, viewer: Viewer, winner: int | None, casualties: dict[UUID, Casualties], **more: object
) -> Result:
    stored = {str(army): own.model_dump(mode="json") for army, own in casualties.items()}
    return battle_state.battle.results.create(winner=winner, casualties=stored, by=viewer.user, **more)


def all_casualties(
    battle_state: BattleState, outcome: Outcome, earlier: Mapping[UUID, Result | None]
) -> dict[UUID, Casualties]:
    if outcome.named() - {army_state.id for army_state in battle_state.armies}:
        raise Refused("not_in_this_battle")
    casualties = {}
    for army_state in battle_state.armies:
        casualties[army_state.id] = _casualties(battle_state, army_state, outcome, earlier.get(army_state.id))
    return casualties


def _take_casualties(battle_state: BattleState, viewer: Viewer, army_state: ArmyState, casualties: Casualties) -> None:
    """Buries the dead, and tells those who may see the roster."""
    seal = battle_state.seal_of(army_state)
    if not seal:
        # A friendly battle changes no army.
        return
    details = bury_the_dead(army_state, viewer, seal.number, casualties.fallen)
    units = {str(unit.number): unit.tag for unit in roster_in(seal).units}
    for number, lost in casualties.losses.items():
        details.append(Change(code="lost", values={"name": units[number], "count": lost}))
    if casualties.general_fell:
        details.append(Change(code="general_fell"))
    if details:
        log(viewer, "fallen", army_state, details=details, roster=seal.number, private=True, number=seal.number)


def _finish(
    battle_state: BattleState,
    viewer: Viewer,
    outcome: Outcome,
    claims: Mapping[UUID, Result],
    unseen: Collection[UUID] = (),
) -> None:
    """Of the `unseen` armies, those for which nobody has spoken are left to their players."""
    casualties = all_casualties(battle_state, outcome, claims)
    left_open = set(unseen) - claims.keys() - outcome.mentioned()
    entered = {army_id: own for army_id, own in casualties.items() if army_id not in left_open}
    achieved = objectives.checked(battle_state.battle, outcome.objectives) or objectives.claimed(battle_state)
    result = store_result(battle_state, viewer, outcome.winner, entered, objectives=achieved)
    battle, now = battle_state.battle, timezone.now()
    if battle.circle_id and not battle.date:
        battle.date = timezone.localdate(min(battle.starts or now, now))
    services.set_state(battle_state, State.FINISHED, result=result, first_result=result.pk, date=battle.date)
    for army_state in battle_state.armies:
        _take_casualties(battle_state, viewer, army_state, casualties[army_state.id])
    code = "drawn" if outcome.winner is None else "won"
    battle_state.log(viewer, code, outcome.winner, details=objectives.chronicle_details(battle_state))
    services.announce_end(battle_state)


def casualties_as_entered(result: Result) -> dict[UUID, Casualties]:
    """Without the armies whose players have yet to enter theirs."""
    return {UUID(army_id): Casualties.model_validate(own) for army_id, own in result.casualties.items()}


class Claim(Outcome):
    as_player: Flag = Field(False, description="An organiser only speaks for their own army.")
    dispute: Flag = Field(False, description="Naming another winner disputes a result too.")
    comment: Notes = ""


def _is_recorded(result: Result, army_id: UUID, claim: Claim) -> bool:
    recorded = casualties_in(result, army_id)
    losses = {number: lost for number, lost in claim.losses.get(army_id, recorded.losses).items() if lost}
    return (
        set(claim.fallen.get(army_id, recorded.fallen)) == set(recorded.fallen)
        and losses == recorded.losses
        and claim.general_fell.get(army_id, recorded.general_fell) == recorded.general_fell
    )


def _report_late(battle_state: BattleState, viewer: Viewer, claim: Claim) -> None:
    """A repeat of the final result is no error, and awaited casualties are taken. Anything else is refused."""
    result = battle_state.battle.result
    assert result
    if claim.winner != result.winner or claim.dispute:
        raise Refused("battle_finished")
    if objectives.checked(battle_state.battle, claim.objectives) not in (None, result.objectives):
        raise Refused("battle_finished")
    if claim.named() - {army_state.id for army_state in battle_state.armies}:
        raise Refused("not_in_this_battle")
    awaited = [one for one in battle_state.armies_of(viewer) if battle_state.awaits_casualties(one)]
    # Only what they may see is compared: nobody may probe a hidden roster's dead this way.
    for army_state in sight.visible_armies(viewer, battle_state):
        if army_state not in awaited and not _is_recorded(result, army_state.id, claim):
            raise Refused("battle_finished")
    if not awaited:
        return
    casualties = casualties_as_entered(result)
    for army_state in awaited:
        casualties[army_state.id] = _casualties(battle_state, army_state, claim, None)
        _take_casualties(battle_state, viewer, army_state, casualties[army_state.id])
    completed = store_result(battle_state, viewer, result.winner, casualties, objectives=result.objectives)
    services.set_state(battle_state, State.FINISHED, result=completed)


@transaction.atomic
def report(user: User, battle_id: UUID, data: Claim) -> None:
    """The organiser's word is final at once. The players' is when all have spoken, and agree."""
    battle_state, viewer = battle_states.as_participant(user, battle_id)
    own = battle_state.armies_of(viewer)
    decides = viewer.organiser and not (data.as_player and own)
    if not decides and data.named() - {army_state.id for army_state in own}:
        raise forbidden(_("Each player enters only their own dead and losses."))
    if battle_state.battle.state == State.FINISHED:
        return _report_late(battle_state, viewer, data)
    if battle_state.battle.state != State.STARTED:
        raise Refused("battle_not_started")
    if decides:
        for army_state in battle_state.armies:
            # A refusal would tell them who stays in camp.
            if army_state.id in data.named():
                sight.require_sight_of_plan(viewer, battle_state, army_state)
        unseen = [one.id for one in battle_state.armies if not sight.sees_field(viewer, battle_state, one)]
        return _finish(battle_state, viewer, data, battle_state.claims, unseen)

    was_disputed = battle_state.disputed
    for army_state in own:
        army_id = army_state.id
        earlier = battle_state.claims.get(army_id)
        casualties = {army_id: _casualties(battle_state, army_state, data, earlier)}
        achieved = objectives.checked(battle_state.battle, data.objectives) or (earlier.objectives if earlier else None)
        said = {"army": army_state.army, "disputes": data.dispute, "comment": data.comment, "objectives": achieved}
        battle_state.claims[army_id] = store_result(battle_state, viewer, data.winner, casualties, **said)
    if battle_state.disputed:
        if not was_disputed:
            battle_state.log(viewer, "disputed")
    elif len(battle_state.claims) == len(battle_state.armies):
        _finish(battle_state, viewer, Outcome(winner=data.winner), battle_state.claims)


class PlayedBattle(Outcome):
    date: datetime.date


@transaction.atomic
def record(user: User, battle_id: UUID, data: PlayedBattle) -> None:
    """C10: seals the rosters as they stand, and gives the result, in one step."""
    battle_state, viewer = battle_states.as_organiser(user, battle_id)
    services.require_planned(battle_state)
    # A day's grace, for time zones ahead of the server's.
    if data.date > timezone.localdate() + datetime.timedelta(days=1):
        raise Refused("not_played_yet")
    use_own_bonus(battle_state)
    for army_state in battle_state.armies:
        submissions.submit_locked(army_state, viewer)
    unseen = [army_state.id for army_state in battle_state.armies if not viewer.sees_draft(army_state)]
    services.seal_all(battle_state, viewer)
    services.set_state(battle_state, State.STARTED, date=data.date)
    battle_state, viewer = battle_states.as_organiser(user, battle_id)
    _finish(battle_state, viewer, data, {}, unseen)
