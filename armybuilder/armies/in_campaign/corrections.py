"""C14: the organiser's corrections of one army. Each runs inside the caller's transaction and circle lock."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.rules import limits
from armybuilder.rules.army import Adjustments, Rolled
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.changes import Change, change, changes_between, problem_change, roll_of
from armybuilder.rules.corrections import excusing, with_roll
from armybuilder.rules.draft import Draft, draft_of
from armybuilder.rules.history import past_of
from armybuilder.rules.reading import read
from armybuilder.rules.references import check_army
from armybuilder.rules.refusals import Refused
from armybuilder.rules.review import review
from armybuilder.rules.values import BUDGETS, Flag, Key, Positive, Reason, Value, tagged_by

from .. import access, saving, services
from ..access import Viewer
from ..storage import ArmyState, append, update
from . import seals
from .chronicle import log
from .rolls import require_possible


class Correction(Value):
    model_config = tagged_by("kind")

    reason: Reason
    adjust_limits: Flag = Field(False, description="Raise each limit that even the cheapest roster would exceed.")
    preview: Flag = Field(False, description="Only show what it would change.")


class ArmyCorrection(Correction):
    army: UUID

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        raise NotImplementedError

    def _log(
        self, viewer: Viewer, code: str, army_state: ArmyState, details: list[Change], number: int = 0
    ) -> list[Change]:
        if not details:
            raise Refused("nothing_changes")
        number = number or army_state.draft.battle
        log(
            viewer,
            code,
            army_state,
            details=details,
            reason=self.reason,
            roster=number,
            of_draft=code == "corrected_draft",
            number=number,
        )
        return details


def _with_roster(army: ArmyFile, file: ArmyFile, earlier: Draft) -> Draft:
    """Only the roster is taken from the file: the rest has corrections of its own."""
    taken = army.but(units=file.units, characters=file.characters, works=file.works)
    check_army(taken)
    # Honours and plans find a unit by its key.
    return draft_of(taken, saving.CHANCE, earlier.units)


class CorrectLimits(ArmyCorrection):
    """Sets the army's adjustments."""

    kind: Literal["limits"] = "limits"
    adjustments: Adjustments

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        was = army_state.draft.adjustments
        details = [
            change("adjusted", part=budget, was=getattr(was, budget), now=getattr(self.adjustments, budget))
            for budget in BUDGETS
            if getattr(was, budget) != getattr(self.adjustments, budget)
        ]
        append(army_state.army, army_state, army_state.draft.but(adjustments=self.adjustments))
        return self._log(viewer, "adjusted", army_state, details)


class ReopenLock(ArmyCorrection):
    kind: Literal["reopen"] = "reopen"

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        access.require_open(army_state)
        draft = army_state.draft
        if not draft.lock:
            raise Refused("not_locked")
        saving.store(army_state, viewer, draft.but(corrections=draft.corrections.but(lock=draft.battle)))
        return self._log(viewer, "reopened", army_state, [change("unlocked")])


class CorrectRoll(ArmyCorrection):
    """From the next roster on. Sealed rosters keep the roll that was played."""

    kind: Literal["roll"] = "roll"
    character: Key
    rolled: Rolled

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        access.require_sight(viewer, army_state)
        access.require_open(army_state)
        past = past_of(army_state.draft)
        was = next((c for c in (*past.living, *past.absent) if c.id == self.character and c.rolled), None)
        if not was or not was.rolled:
            raise Refused("character_gone")
        require_possible(army_state.draft, self.rolled)
        # Correcting the dice does not hand the favour back.
        swap = was.rolled.swap if was.rolled.swap and was.rolled.swap.chosen in self.rolled.traits else None
        rolled = self.rolled.but(reroll=self.rolled.reroll or was.rolled.reroll, swap=self.rolled.swap or swap)
        saving.store(army_state, viewer, with_roll(army_state.draft, was.id, rolled))
        details = [roll_of(was).but(code="was_rolled"), roll_of(was.but(rolled=rolled))] if rolled != was.rolled else []
        return self._log(viewer, "corrected_roll", army_state, details)


class CorrectDraft(ArmyCorrection):
    """Replaces the draft's clan, units, characters and works with the file's."""

    kind: Literal["draft"] = "draft"
    file: ArmyFile

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        access.require_sight(viewer, army_state)
        access.require_open(army_state)
        before = army_state.draft
        draft = excusing(before, _with_roster(before.but(clan=self.file.clan), self.file, before))
        for character in draft.characters:
            if character.rolled:
                draft = with_roll(draft, character.id, character.rolled)
        saving.require_fits(draft, before)
        saving.store(army_state, viewer, draft)
        details = changes_between(before.roster, draft.roster)
        if draft.clan != before.clan:
            details.insert(0, change("clan", clan=draft.clan))
        return self._log(viewer, "corrected_draft", army_state, details)


class CorrectSeal(ArmyCorrection):
    """Replaces a played roster's units, characters and works with the file's. Later rosters stay as they are."""

    kind: Literal["sealed"] = "sealed"
    battle: Positive
    file: ArmyFile

    def apply(self, army_state: ArmyState, viewer: Viewer) -> list[Change]:
        access.require_sight(viewer, army_state)
        if army_state.in_battle:
            raise Refused("army_in_battle", name=army_state.name)
        old = seals.roster_numbered(army_state, army_state.sealed, self.battle)
        assert old.seal
        corrected = _with_roster(old.army, self.file, Draft.model_validate_json(old.seal.revision.content))
        battles = list(army_state.draft.battles)
        battles[self.battle - 1] = corrected.roster.but(fallen=old.fallen)
        draft = army_state.draft.but(battles=tuple(battles))
        saving.require_readable(draft)
        draft = excusing(army_state.draft, draft)
        corrected = corrected.but(corrections=draft.corrections.but(lock=corrected.corrections.lock))
        as_played = append(army_state.army, army_state, corrected)
        seals.supersede(old.seal, revision=as_played.revision, report=review(corrected).model_dump_json())
        append(army_state.army, as_played, draft)
        details = changes_between(old.army.roster, corrected.roster)
        details += map(problem_change, review(corrected).errors if details else ())
        return self._log(viewer, "corrected_seal", army_state, details, self.battle)


class WorkingCopy(Value):
    battle: Positive | None = Field(None, description="The sealed roster to copy; the draft if left out.")


@transaction.atomic
def working_copy(user: User, army_id: UUID, data: WorkingCopy) -> ArmyState:
    """A practice army in which the organiser makes the change with the builder, before it is applied."""
    army_state, _viewer = access.as_organiser(user, army_id, sight=True)
    file: ArmyFile = army_state.draft
    source = army_state.revision
    if data.battle:
        roster = seals.roster_numbered(army_state, len(army_state.draft.battles), data.battle, notes=True)
        assert roster.seal
        file, source = roster.army, roster.seal.revision
    copy = services.create(user, file.but(name=_("Correction: {name}").format(name=army_state.name)[: limits.NAME]))
    update(copy, corrects=source, corrects_battle=data.battle)
    return copy


def correction_from(copy: ArmyState, original: ArmyState, reason: str) -> ArmyCorrection:
    """Refused if the original has changed since: applying the copy would undo that change unseen."""
    battle, made_from = copy.army.corrects_battle, copy.army.corrects_id
    if made_from not in ([seal.revision_id for seal in original.seals] if battle else [original.revision.pk]):
        raise Refused("copy_is_stale")
    fields = {"army": original.id, "file": copy.draft.as_file(), "reason": reason}
    return read(CorrectSeal, {**fields, "battle": battle}) if battle else read(CorrectDraft, fields)
