"""C14: correcting a result, and cancelling a battle. Each runs inside the caller's transaction and circle lock."""

from typing import Literal
from uuid import UUID

from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.in_campaign.corrections import Correction
from armybuilder.armies.in_campaign.deaths import bury_the_dead
from armybuilder.armies.storage import ArmyState, append
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused

from . import services
from .battle_states import BattleState
from .models import State
from .plans import services as plans
from .plans.schemas import scouting_warnings
from .results import Casualties, Outcome, all_casualties, casualties_as_entered, casualties_in, store_result
from .scenarios import choosing, objectives


class BattleCorrection(Correction):
    battle: UUID

    def apply(self, battle_state: BattleState, viewer: Viewer) -> list[Change]:
        raise NotImplementedError


class CorrectResult(BattleCorrection, Outcome):
    """The winner, the objectives or the dead."""

    kind: Literal["result"] = "result"

    def apply(self, battle_state: BattleState, viewer: Viewer) -> list[Change]:
        old = battle_state.battle.result
        if battle_state.battle.state != State.FINISHED or not old:
            raise Refused("battle_not_finished")
        if battle_state.battle.forfeit and (self.winner is None or self.named()):
            raise Refused("forfeit_has_no_losses")
        corrected = self.mentioned()
        for army_state in battle_state.armies:
            seal = battle_state.seal_of(army_state)
            if seal and army_state.id in corrected:
                access.require_sight(viewer, army_state, seal.number)
        casualties = all_casualties(battle_state, self, {army_state.id: old for army_state in battle_state.armies})
        achieved = objectives.checked(battle_state.battle, self.objectives) or old.objectives
        same_casualties = all(own == casualties_in(old, army) for army, own in casualties.items())
        if self.winner == old.winner and achieved == old.objectives and same_casualties:
            raise Refused("nothing_changes")
        # An army whose player has yet to enter its casualties stays so, unless they are given here.
        entered = corrected | casualties_as_entered(old).keys()
        kept = {army_id: own for army_id, own in casualties.items() if army_id in entered}
        result = store_result(battle_state, viewer, self.winner, kept, objectives=achieved)
        services.set_state(battle_state, State.FINISHED, result=result)
        details = []
        for army_state in battle_state.armies:
            if seal := battle_state.seal_of(army_state):
                details += self._correct_deaths(viewer, army_state, seal.number, casualties[army_state.id])
        # A reason that explains a death may name him, so it stays with that army's secrets.
        if self.winner != old.winner:
            code = "corrected_drawn" if self.winner is None else "corrected_won"
            battle_state.log(viewer, code, self.winner, "" if details else self.reason)
        elif not details and not same_casualties:
            battle_state.log(viewer, "corrected_losses", reason=self.reason)
        if achieved != old.objectives:
            points = objectives.chronicle_details(battle_state)
            battle_state.log(viewer, "corrected_objectives", reason="" if details else self.reason, details=points)
            details = [*points, *details]
        return [*details, *objectives.winner_warnings(battle_state)]

    def _correct_deaths(
        self, viewer: Viewer, army_state: ArmyState, number: int, casualties: Casualties
    ) -> list[Change]:
        details = bury_the_dead(army_state, viewer, number, casualties.fallen)
        if details:
            log(
                viewer,
                "corrected_deaths",
                army_state,
                details=details,
                reason=self.reason,
                roster=number,
                number=number,
            )
        return details


class CancelBattle(BattleCorrection):
    """A started battle, or a forfeit, goes back to being planned. Its rosters and plans reopen; all dice stay."""

    kind: Literal["cancel"] = "cancel"

    def apply(self, battle_state: BattleState, viewer: Viewer) -> list[Change]:
        if battle_state.battle.state != State.STARTED and not battle_state.battle.forfeit:
            raise Refused("battle_not_started")
        for army_state in battle_state.armies:
            if seal := battle_state.seal_of(army_state):
                seals.supersede(seal)
                append(army_state.army, army_state, army_state.draft)
        warnings = scouting_warnings(battle_state, viewer)
        plans.reopen_all(battle_state)
        battle_state.battle.sides.update(ready=None, marks={})
        services.set_state(battle_state, State.PLANNED, started=None, forfeit=False, result=None, first_result=None)
        battle_state.log(viewer, "cancelled", reason=self.reason)
        choosing.follow_edits(battle_state.battle)
        return [Change(code="cancelled"), *warnings]
