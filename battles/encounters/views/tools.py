"""The referee's front page, and what needs no encounter: odds and calculators."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.models import Circle, Shelf
from armybuilder.rules.reading import read
from armybuilder.views.pages import ActionForm
from armybuilder.web import charts
from armybuilder.web.errors import Failure, not_found

from ...referee.system import Calculator
from ...referee.systems import SYSTEMS
from .. import calculators, house, starting
from ..odds import odds_for
from ..schemas import summaries
from ..wording import ReportLine, Voice, percent
from .fields import Facts, Questions, dice_field, facts

_PER_PAGE = 10


def titled(voice: Voice, among: dict[str, Calculator]) -> list[tuple[str, str]]:
    return [(key, voice.word(key)) for key in among]


@login_not_required
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "systems": [
            {"key": key, "title": v.word("title"), "about": v.word("about"), "tools": titled(v, v.system.calculators)}
            for key, v in ((key, Voice(system)) for key, system in SYSTEMS.items())
        ]
    }
    if isinstance(user := request.user, User):
        context["page"] = page = Paginator(starting.own_encounters(user), _PER_PAGE).get_page(request.GET.get("page"))
        context["encounters"] = summaries(page, access.Viewer(user))
        recent = access.my_armies(user, Shelf.ACTIVE, "").filter(circle=None)
        context["armies"] = storage.load(recent.filter(pk__in=list(recent.values_list("pk", flat=True)[:_PER_PAGE])))
    return render(request, "referee/front.html", context)


@login_not_required
@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    query = {"roll": "6k3", "target": "25"} | request.GET.dict()
    context: dict[str, Any] = {"query": query}
    try:
        found = odds_for(query)
    except Failure as failure:
        context |= {"error": failure.message, "faulty": failure.body.error.details[0]["place"]}
    else:
        step = 1 if len(found.curve) <= 25 else 5 * -(-len(found.curve) // 125)
        context |= {
            "odds": found,
            "chance": percent(found.chance),
            "chart": charts.falling_curve([(at.target, at.chance) for at in found.curve], found.target),
            "rows": [(at.target, percent(at.chance)) for at in found.curve if at.target % step == 0],
        }
    return render(request, "referee/odds.html", context)


def under_the_house(form: ActionForm, circle: Circle) -> None:
    form.about, form.back = gettext("Referee’s table") + f" · {circle.name}", reverse("house", args=[circle.pk])


class Calculating(ActionForm):
    """Asks a calculator's question, and shows its answer above the form."""

    template = "referee/calculator.html"
    button = _("Work it out")
    lines: list[ReportLine] | None = None
    answer: list[Facts] | None = None

    def ask_for(self, voice: Voice, calculator: Calculator) -> None:
        self.voice, self.key = voice, calculator.key
        self.title, self.intro = voice.word(self.key), voice.hint(self.key)
        self.questions = Questions(self, voice, calculator.Question)
        if "umpire" in calculator.supplied:
            self.add_group(_("Dice from the table"), {"dice": dice_field()}, not self.data.get("dice"))

    def asking(self) -> dict[str, Any]:
        return {"question": self.questions.answers(), "dice": self.cleaned_data.get("dice") or None}


class Calculate(Calculating):
    def prepare(self, system: str, key: str) -> None:
        found = house.find_system(system)
        self.ask_for(Voice(found), calculators.find_calculator(found.calculators, key))
        self.about, self.back, self.campaign = gettext("Referee’s table"), reverse("referee"), None
        if "campaign" in self.request.GET:
            try:
                self.campaign = UUID(self.request.GET["campaign"])
            except ValueError:
                raise not_found() from None
            under_the_house(self, house.as_member(self.user, self.campaign)[0])

    def submit(self) -> None:
        data = read(calculators.Calculation, {**self.asking(), "campaign": self.campaign})
        answer, self.lines = calculators.calculate(
            self.user if self.campaign else None, self.voice.system, self.key, data
        )
        self.answer = list(facts(self.voice, answer))
