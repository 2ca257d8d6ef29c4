"""C12: how a battle ends, and C14: how that is corrected."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Literal
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, seals, submissions
from armybuilder.armies.access import Viewer
from armybuilder.armies.chronicle import log
from armybuilder.armies.corrections import Correction, set_fallen
from armybuilder.armies.storage import Stored, append, roster_in
from armybuilder.rules.army import PlayedRoster
from armybuilder.rules.changes import Change
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import ByKey, Count, Flag, Key, Notes, Several, Value
from armybuilder.web.errors import forbidden

from . import bouts, services
from .bouts import Bout
from .models import Result, Side, State

Winner = Annotated[int, Field(strict=True, ge=0, le=1)]


class Casualties(Value):
    fallen: tuple[str, ...] = ()
    losses: dict[str, int] = {}
    general_fell: bool = False


class Outcome(Value):
    """For an army that is left out, what was entered before stands."""

    winner: Winner | None = Field(description="The winning side, or null for a draw.")
    fallen: dict[UUID, Several[Key]] = Field({}, description="For each army, the ids of its characters who fell.")
    losses: dict[UUID, ByKey[Count]] = Field({}, description="For each army, the figures lost by unit number.")
    general_fell: dict[UUID, Flag] = {}

    def named(self) -> set[UUID]:
        """The armies of which it reports a casualty."""
        reports: tuple[Mapping[UUID, object], ...] = (self.fallen, self.losses, self.general_fell)
        return {army for report in reports for army, value in report.items() if value}


def casualties_in(result: Result | None, army_id: UUID) -> Casualties:
    return Casualties.model_validate(result.casualties.get(str(army_id), {})) if result else Casualties()


def roster_of(bout: Bout, current: Stored) -> PlayedRoster:
    return roster_in(seal) if (seal := bout.seal_of(current)) else current.draft.roster


def _casualties(bout: Bout, current: Stored, outcome: Outcome, earlier: Result | None) -> Casualties:
    army_id, roster = current.army.pk, roster_of(bout, current)
    before = casualties_in(earlier, army_id)
    fielded = [character.id for character in roster.characters if character.fielded]
    # The messages name nobody: an organiser who also plays may not have seen this roster.
    if not set(outcome.fallen.get(army_id, ())) <= set(fielded):
        raise Refused("not_on_field", name=current.name)
    figures = {str(unit.number): unit.figures for unit in roster.units}
    if any(lost > figures.get(number, -1) for number, lost in outcome.losses.get(army_id, {}).items()):
        raise Refused("losses_too_high", name=current.name)
    return Casualties(
        fallen=tuple(sorted(set(outcome.fallen.get(army_id, before.fallen)))),
        losses={number: lost for number, lost in outcome.losses.get(army_id, before.losses).items() if lost},
        general_fell=outcome.general_fell.get(army_id, before.general_fell),
    )


def _record(
    bout: Bout, viewer: Viewer, winner: int | None, casualties: dict[UUID, Casualties], **more: object
) -> Result:
    stored = {str(army): own.model_dump(mode="json") for army, own in casualties.items()}
    return Result.objects.create(battle=bout.battle, winner=winner, casualties=stored, by=viewer.user, **more)


def _settle(bout: Bout, outcome: Outcome, earlier: Mapping[UUID, Result | None]) -> dict[UUID, Casualties]:
    if outcome.named() - {current.army.pk for current in bout.armies}:
        raise Refused("not_in_this_battle")
    return {c.army.pk: _casualties(bout, c, outcome, earlier.get(c.army.pk)) for c in bout.armies}


def _log_losses(
    viewer: Viewer, code: str, bout: Bout, current: Stored, own: Casualties, reason: str = ""
) -> list[Change]:
    """Buries the dead, and tells those who may see the roster."""
    seal = bout.seal_of(current)
    if not seal:
        return []
    details = set_fallen(current, seal.number, own.fallen)
    if seal.fallen is None:
        units = {str(unit.number): unit.tag for unit in roster_in(seal).units}
        details += [Change(code="lost", values={"name": units[n], "count": lost}) for n, lost in own.losses.items()]
        details += [Change(code="general_fell")] * own.general_fell
    if details:
        private = seal.fallen is None
        log(
            viewer,
            code,
            current,
            details=details,
            reason=reason,
            roster=seal.number,
            private=private,
            number=seal.number,
        )
    return details


def _finish(bout: Bout, viewer: Viewer, outcome: Outcome, claims: Mapping[UUID, Result]) -> None:
    casualties = _settle(bout, outcome, claims)
    services.set_state(bout, State.FINISHED, result=_record(bout, viewer, outcome.winner, casualties))
    for current in bout.armies:
        _log_losses(viewer, "fallen", bout, current, casualties[current.army.pk])
    bout.log(viewer, "drawn" if outcome.winner is None else "won", outcome.winner)


class Claim(Outcome):
    as_player: Flag = Field(False, description="An organiser only speaks for their own army.")
    dispute: Flag = Field(False, description="Naming another winner disputes a result too.")
    comment: Notes = ""


def _says_the_same(bout: Bout, outcome: Outcome) -> bool:
    result = bout.battle.result
    if not result or result.winner != outcome.winner:
        return False
    return all(set(ids) == set(casualties_in(result, army).fallen) for army, ids in outcome.fallen.items())


@transaction.atomic
def report(user: User, battle_id: UUID, wish: Claim) -> None:
    """The organiser's word is final at once. The players' is when all have spoken, and agree."""
    bout, viewer = bouts.as_participant(user, battle_id)
    own = [current for current in bout.armies if viewer.owns(current)]
    decides = viewer.organiser and not (wish.as_player and own)
    if not decides and wish.named() - {current.army.pk for current in own}:
        raise forbidden(_("Each player enters only their own dead and losses."))
    if bout.battle.state == State.FINISHED:
        # A repeat of what is recorded is no error; but nobody may probe a hidden roster's dead that way.
        hidden = {c.army.pk for c in bout.armies if not bouts.sees_roster(viewer, bout, c)}
        visible = wish.but(fallen={army: ids for army, ids in wish.fallen.items() if army not in hidden})
        if _says_the_same(bout, visible):
            return
        raise Refused("battle_finished")
    if bout.battle.state != State.STARTED:
        raise Refused("battle_not_started")
    if decides:
        return _finish(bout, viewer, wish, bout.claims)

    was_disputed = bout.disputed
    for current in own:
        army_id = current.army.pk
        casualties = {army_id: _casualties(bout, current, wish, bout.claims.get(army_id))}
        said = {"army": current.army, "disputes": wish.dispute, "comment": wish.comment}
        bout.claims[army_id] = _record(bout, viewer, wish.winner, casualties, **said)
    if bout.disputed:
        if not was_disputed:
            bout.log(viewer, "disputed")
    elif len(bout.claims) == len(bout.armies):
        _finish(bout, viewer, Outcome(winner=wish.winner), bout.claims)


class PlayedBattle(Outcome):
    date: datetime.date


@transaction.atomic
def record(user: User, battle_id: UUID, wish: PlayedBattle) -> None:
    """C10: seals the rosters as they stand, and gives the result, in one step."""
    bout, viewer = bouts.as_organiser(user, battle_id)
    services.require_planned(bout)
    # A day's grace, for time zones ahead of the server's.
    if wish.date > timezone.localdate() + datetime.timedelta(days=1):
        raise Refused("not_played_yet")
    for current in bout.armies:
        submissions.submit_locked(current, viewer)
    services.seal_all(bout, viewer)
    services.set_state(bout, State.STARTED, date=wish.date)
    bout, viewer = bouts.as_organiser(user, battle_id)
    _finish(bout, viewer, wish, {})


class Forfeit(Value):
    winner: Winner


@transaction.atomic
def forfeit(user: User, battle_id: UUID, wish: Forfeit) -> None:
    """C7: it scores, and seals nothing."""
    bout, viewer = bouts.as_organiser(user, battle_id)
    services.require_planned(bout)
    services.set_state(bout, State.FINISHED, forfeit=True, result=_record(bout, viewer, wish.winner, {}))
    bout.log(viewer, "forfeit", wish.winner)


class BattleCorrection(Correction):
    battle: UUID

    def apply(self, bout: Bout, viewer: Viewer) -> list[Change]:
        raise NotImplementedError


class CorrectResult(BattleCorrection, Outcome):
    """The winner, the dead, or both."""

    kind: Literal["result"] = "result"

    def apply(self, bout: Bout, viewer: Viewer) -> list[Change]:
        old = bout.battle.result
        if bout.battle.state != State.FINISHED or not old:
            raise Refused("battle_not_finished")
        if bout.battle.forfeit and (self.winner is None or self.named()):
            raise Refused("forfeit_has_no_losses")
        for current in bout.armies:
            if (seal := bout.seal_of(current)) and current.army.pk in {*self.fallen, *self.losses, *self.general_fell}:
                access.require_sight(viewer, current, seal.number)
        casualties = _settle(bout, self, {current.army.pk: old for current in bout.armies})
        if self.winner == old.winner and all(own == casualties_in(old, army) for army, own in casualties.items()):
            raise Refused("nothing_changes")
        services.set_state(bout, State.FINISHED, result=_record(bout, viewer, self.winner, casualties))
        details = [
            change
            for current in bout.armies
            for change in _log_losses(
                viewer, "corrected_deaths", bout, current, casualties[current.army.pk], self.reason
            )
        ]
        # A reason that explains a death may name him, so it stays with that army's secrets.
        if self.winner != old.winner:
            code = "corrected_drawn" if self.winner is None else "corrected_won"
            bout.log(viewer, code, self.winner, "" if details else self.reason)
        elif not details:
            bout.log(viewer, "corrected_losses", reason=self.reason)
        return details


class CancelBattle(BattleCorrection):
    """A started battle, or a forfeit, goes back to being planned. Its rosters reopen, and their rolls stay."""

    kind: Literal["cancel"] = "cancel"

    def apply(self, bout: Bout, viewer: Viewer) -> list[Change]:
        if bout.battle.state != State.STARTED and not bout.battle.forfeit:
            raise Refused("battle_not_started")
        for current in bout.armies:
            if seal := bout.seal_of(current):
                seals.supersede(seal)
                append(current.army, current, current.draft)
        Side.objects.filter(battle=bout.battle).update(ready=None, marks={})
        services.set_state(bout, State.PLANNED, started=None, forfeit=False, result=None)
        bout.log(viewer, "cancelled", reason=self.reason)
        return [Change(code="cancelled")]
