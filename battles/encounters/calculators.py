"""Running a system's calculator, for its page and its API route alike."""

from typing import Any
from uuid import UUID

from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access
from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.web.errors import not_found, not_signed_in

from ..referee.system import Calculator, System
from . import house
from .dice import Throw
from .wording import ReportLine, Voice


class Asking(Throw):
    question: dict[str, Any] = Field({}, description="As the calculator's schema says; all of it has defaults.")


class Calculation(Asking):
    campaign: UUID | None = Field(None, description="A campaign of yours, whose house values are to be used.")


class Calculated(Value):
    answer: dict[str, Any]
    lines: list[ReportLine]


def find_calculator(among: dict[str, Calculator], key: str) -> Calculator:
    if key not in among:
        raise not_found()
    return among[key]


def ask(voice: Voice, calculator: Calculator, data: Asking, **supplied: Value) -> tuple[Value, list[ReportLine]]:
    umpire = data.umpire()
    with voice.explaining():
        answer = calculator(read(calculator.Question, data.question), umpire=umpire, **supplied)
        umpire.require_all_used()
    return answer, [voice.line(line) for line in umpire.lines]


def calculate(user: User | None, system: System, key: str, data: Calculation) -> tuple[Value, list[ReportLine]]:
    calculator = find_calculator(system.calculators, key)
    if data.campaign:
        if not user:
            raise not_signed_in()
        access.as_circle_member(user, data.campaign)
    return ask(Voice(system), calculator, data, tables=house.tables_of(data.campaign, system))
