"""What needs no encounter: odds, a system's description, and its calculators."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from pydantic import Field
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.rules.values import Value
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from ...referee.system import Calculator
from ...referee.systems import SYSTEMS
from .. import calculators, house
from ..odds import Odds, odds_for
from ..wording import GlossaryEntry, Voice

_READ = ("GET", "HEAD")
SYSTEM = OpenApiParameter("system", str, "path", enum=list(SYSTEMS))


class ExactOdds(Endpoint):
    public = _READ

    @described(
        "odds",
        "The exact chance of reaching a target",
        gives={200: Odds},
        public=True,
        parameters=[
            OpenApiParameter("roll", str, required=True, description="6k3, 3d6 or 1d10, each with +N or -N."),
            OpenApiParameter("target", int, required=True),
            OpenApiParameter("explodes", bool, description="False for an unskilled roll-and-keep roll."),
        ],
    )
    def get(self, request: Request) -> HttpResponse:
        return answer(odds_for(request.query_params))


class CalculatorShape(Value):
    title: str
    question: dict[str, Any]
    answer: dict[str, Any] | None = Field(description="Null where the answer is the changed sheet.")


class SystemShape(Value):
    key: str
    title: str
    about: str
    schemas: dict[str, dict[str, Any]] = Field(description="JSON Schemas of its sheet, tables, conditions and action.")
    calculators: dict[str, CalculatorShape]
    upkeep: dict[str, CalculatorShape] = Field(description="The calculators that change a character's sheet.")
    glossary: list[GlossaryEntry] = Field(description="Its terms, explained for a newcomer.")


class OneSystem(Endpoint):
    public = _READ

    @described(
        "read_system", "What a system takes", gives={200: SystemShape}, errors=[404], public=True, parameters=[SYSTEM]
    )
    def get(self, request: Request, system: str) -> HttpResponse:
        found = house.find_system(system)
        word, kinds = Voice(found).word, found.engine.kinds._asdict()

        def listed(among: dict[str, Calculator]) -> dict[str, CalculatorShape]:
            return {
                key: CalculatorShape(
                    title=word(key),
                    question=one.Question.model_json_schema(),
                    answer=None if "sheet" in one.supplied else one.Answer.model_json_schema(),
                )
                for key, one in among.items()
            }

        return answer(
            SystemShape(
                key=system,
                title=word("title"),
                about=word("about"),
                schemas={name: kind.model_json_schema() for name, kind in kinds.items() if name != "state"},
                calculators=listed(found.calculators),
                upkeep=listed(found.upkeep),
                glossary=Voice(found).glossary(),
            )
        )


class Calculate(Endpoint):
    public = ("POST",)

    @described(
        "calculate",
        "Use one of a system's calculators",
        body=calculators.Calculation,
        gives={200: calculators.Calculated},
        errors=[404, 409],
        public=True,
        parameters=[SYSTEM],
    )
    def post(self, request: Request, system: str, calculator: str) -> HttpResponse:
        user, data = (
            self.user if request.user.is_authenticated else None,
            read(calculators.Calculation, body_of(request)),
        )
        result, lines = calculators.calculate(user, house.find_system(system), calculator, data)
        return answer(calculators.Calculated(answer=result.model_dump(mode="json"), lines=lines))
