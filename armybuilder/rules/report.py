"""The one answer about an army: what it costs, line by line, and every problem it has."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer
from pydantic.json_schema import SkipJsonSchema

from .army import Character, Unit
from .ruleset import Words
from .values import Budget, Points, Value, is_none, json_number

RULE_OF = {
    "unit_empty": "A2",
    "unit_too_large": "A2",
    "unit_small": "A2",
    "unit_number_repeated": "A3",
    "unit_name_missing": "A3",
    "unit_name_too_long": "A3",
    "unit_name_repeated": "A3",
    "base_count": "A4",
    "base_troop": "A4",
    "troop_cap": "A6",
    "upgrade_repeated": "A7",
    "core_overspent": "A10",
    "reinforcement_overspent": "A10",
    "roll_impossible": "A12",
    "character_unrolled": "A12",
    "trait_repeated": "A14",
    "trait_conflict": "A14",
    "onna_bugeisha_limit": "A15",
    "office_barred": "A15",
    "office_missing": "A16",
    "office_repeated": "A16",
    "leader_barred": "A17",
    "leader_repeated": "A17",
    "clan_character_barred": "A18",
    "clan_bonus_unused": "A18",
    "favour_barred": "A19",
    "steadfast_limit": "A20",
    "steadfast_barred": "A20",
    "locked_unit": "A23",
    "locked_works": "A23",
    "locked_figures": "A24",
    "upgrade_pool_overspent": "A25",
    "locked_character": "A26",
    "character_dead": "A27",
    "hiring_banned": "A28",
    "character_released": "A29",
}
WARNINGS = frozenset({"unit_small", "unit_name_repeated", "clan_bonus_unused"})


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return {key: json_number(value) if isinstance(value, Decimal) else value for key, value in values.items()}


Values = Annotated[dict[str, Any], PlainSerializer(_plain, when_used="json")]


class Problem(Value):
    code: str
    subject: str
    severity: Literal["error", "warning"]
    rule: str
    message: str = ""
    values: Values = {}
    waiver: str | None = Field(None, exclude_if=is_none, description="The organiser's reason for letting it stand.")
    # How bad it is, in the problem's own measure: a waiver covers no more than it saw.
    size: SkipJsonSchema[Decimal] = Field(Decimal(1), exclude=True)
    # The very entry to show it beside and to fix; a subject can be ambiguous while numbers repeat.
    cause: SkipJsonSchema[Unit | Character | None] = Field(None, exclude=True)


def problem(
    code: str,
    subject: str = "army",
    *,
    cause: Unit | Character | None = None,
    rule: str = "",
    size: int = 1,
    **values: Any,
) -> Problem:
    severity: Literal["error", "warning"] = "warning" if code in WARNINGS else "error"
    rule = rule or RULE_OF[code]
    measure = values.get("over") or len(values.get("names", ())) or size
    if "found" in values and "limit" in values:
        measure = abs(values["found"] - values["limit"])
    return Problem(code=code, subject=subject, severity=severity, rule=rule, values=values, cause=cause, size=measure)


def about(entry: Unit | Character, code: str, **values: Any) -> Problem:
    return problem(code, subject_of(entry), cause=entry, name=entry.tag, **values)


def subject_of(entry: Unit | Character) -> str:
    return f"unit:{entry.number}" if isinstance(entry, Unit) else f"character:{entry.id}"


# A report has a hundred of these, and a plain class is made several times faster than a validated one.
@dataclass(slots=True, kw_only=True, unsafe_hash=True)
class Line:
    """`key` names the troop, upgrade, work, characteristic, trait, skill or office that is paid for.

    A reward's `label` is its province, or the reason for a gift.
    """

    code: str
    subject: str = "army"
    name: str = ""
    key: str = ""
    count: int = 1
    points: Points
    label: Annotated[Words | None, Field(exclude_if=is_none)] = None


class Account(Value):
    """The lines of `spent` add up to the budget's spent, and those of `limit` to its limit."""

    spent: list[Line]
    limit: list[Line]


class Receipt(Value):
    core: Account
    reinforcement: Account


class Total(Value):
    spent: Points
    limit: Points

    @property
    def left(self) -> Decimal:
        return self.limit - self.spent


@dataclass(slots=True, unsafe_hash=True)
class UnitCost:
    number: int
    cost: Points
    profile: str


@dataclass(slots=True, unsafe_hash=True)
class CharacterCost:
    id: str
    cost: Points


@dataclass(slots=True, unsafe_hash=True)
class Cap:
    troop: str
    figures: int
    cap: int


class Report(Value):
    legal: bool
    core: Total
    reinforcement: Total
    units: list[UnitCost]
    characters: list[CharacterCost]
    problems: list[Problem]
    caps: list[Cap]
    rulings: dict[str, str | bool] = Field(description="The rulings that depart from their default.")
    receipt: Receipt

    def total(self, budget: Budget) -> Total:
        return self.core if budget == "core" else self.reinforcement

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]
