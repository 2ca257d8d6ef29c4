"""The bodies of the army routes."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, RootModel

from armybuilder.rules.army import Army, Character
from armybuilder.rules.edits import AnyEdit
from armybuilder.rules.report import Report
from armybuilder.rules.ruleset import RuleSet
from armybuilder.rules.values import Budget, CharacterPart, Key, Name, Value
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


class Advice(Value):
    fixes: list[Fix]
    suggestions: list[Suggestion]
    reminders: list[UnitReminders]


class Rulebook(Value):
    ruleset: RuleSet
    chapters: list[Chapter]
