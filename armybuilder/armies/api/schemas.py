"""The bodies of the army routes."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, RootModel

from armybuilder.rules.army import Army, Character
from armybuilder.rules.edits import AnyEdit
from armybuilder.rules.report import Report
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import Budget, CharacterPart, Flag, Key, Name, Points, Several, Value
from armybuilder.web.api import Page
from armybuilder.wording.problems import report_on
from armybuilder.wording.rulebook import Chapter

from ..storage import ArmyState


class StoredArmy(Value):
    id: UUID
    revision: int
    shelf: Literal["active", "archived", "deleted"]
    updated: datetime
    campaign: UUID | None
    army: Army
    unit_keys: list[str] = Field(description="What edits call the units, in the order of `army.units`.")
    report: Report


def serialize_army(army_state: ArmyState) -> StoredArmy:
    return StoredArmy.model_validate(
        {
            "id": army_state.id,
            "revision": army_state.revision.number,
            "shelf": str(army_state.army.shelf),
            "updated": army_state.revision.created,
            "campaign": army_state.army.circle_id,
            "army": army_state.draft.as_file(),
            "unit_keys": [unit.key for unit in army_state.draft.units],
            "report": report_on(army_state.draft),
        }
    )


class ArmyPage(Page[StoredArmy]):
    pass


class NewArmy(Value):
    clan: Key
    name: Name = ""


class NewCharacter(Value):
    name: Name = ""
    part: CharacterPart


class Hired(Value):
    character: Character
    revision: int


class Edit(RootModel[Annotated[AnyEdit, Field(discriminator="op")]]):
    pass


class Step(Value):
    revision: Annotated[int, Field(strict=True)] | None = Field(None, description="Refuse unless this is the newest.")


class Fix(Value):
    code: str
    subject: str
    message: str
    edit: AnyEdit


class Suggestion(Value):
    budget: Budget
    message: str
    edit: AnyEdit


class UnitReminders(Value):
    number: int
    messages: list[str]


class StarterArmy(Value):
    name: str
    message: str
    edit: AnyEdit


class ProposedOffice(Value):
    character: str
    message: str
    edit: AnyEdit


class Advice(Value):
    fixes: list[Fix]
    suggestions: list[Suggestion]
    reminders: list[UnitReminders]
    starters: list[StarterArmy] = Field(description="For an army that has only its Base.")
    offices: list[ProposedOffice] = Field(description="For new characters who hold an office that costs nothing.")


class FillRequest(Value):
    budget: Budget
    troops: Several[Key] = Field((), description="The troops to draw on; by default, all.")
    owned_only: Flag = Field(False, description="Use only what the roster leaves of your collection.")


class FillProposal(Value):
    message: str
    edits: list[AnyEdit] = Field(description="Bodies for `edits/`. There is one, so it is one step to undo.")
    spent: Points


class FillProposals(Value):
    proposals: list[FillProposal] = Field(description="Up to three, best first.")


class Rulebook(Value):
    ruleset: RuleSet
    chapters: list[Chapter]
