"""The referee's front page, and what needs no encounter: odds and calculators."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.models import Circle, Shelf
from armybuilder.rules.reading import read
from armybuilder.views.pages import FormPageView
from armybuilder.web import charts
from armybuilder.web.errors import Failure, not_found

from ...referee.system import Calculator, System
from ...referee.systems import SYSTEMS
from .. import calculators, house, starting
from ..forms.fields import facts
from ..forms.values import CalculatorForm
from ..odds import odds_for
from ..schemas import summaries
from ..wording import Voice, percent

_PER_PAGE = 10


def titled(voice: Voice, among: dict[str, Calculator]) -> list[tuple[str, str]]:
    return [(key, voice.word(key)) for key in among]


@login_not_required
@require_safe
def front(request: HttpRequest) -> HttpResponse:
    systems = []
    for key, system in SYSTEMS.items():
        voice = Voice(system)
        tools = titled(voice, system.calculators)
        systems.append({"key": key, "title": voice.word("title"), "about": voice.word("about"), "tools": tools})
    context: dict[str, Any] = {"systems": systems}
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


def lead_back_to_campaign(view: FormPageView, circle: Circle) -> None:
    view.back_label = gettext("Referee’s table") + f" · {circle.name}"
    view.back_url = reverse("house", args=[circle.pk])


class CalculatorFormView(FormPageView):
    """Asks a calculator's question, and shows its answer above the form."""

    form_class = CalculatorForm
    template_name = "referee/calculator.html"

    def set_calculator(self, system: System, calculator: Calculator) -> None:
        self.voice = Voice(system)
        self.key = calculator.key
        self.title = self.voice.word(calculator.key)
        self.intro = self.voice.hint(calculator.key)
        self.form_kwargs = {"voice": self.voice, "calculator": calculator}
        self.extra_context = {"glossary": self.voice.glossary()}


@method_decorator(login_not_required, name="dispatch")
class CalculatorView(CalculatorFormView):
    """With `?campaign=`, it uses that campaign's house values."""

    button = _("Work it out")
    acts_once = False
    campaign_id: UUID | None = None

    def load(self, system: str, calculator: str) -> None:
        found = house.find_system(system)
        self.set_calculator(found, calculators.find_calculator(found.calculators, calculator))
        self.back_label = gettext("Referee’s table")
        self.back_url = reverse("referee")
        if "campaign" in self.request.GET:
            try:
                self.campaign_id = UUID(self.request.GET["campaign"])
            except ValueError:
                raise not_found() from None
            circle, _viewer = access.as_circle_member(self.user, self.campaign_id)
            lead_back_to_campaign(self, circle)

    def form_valid(self, form: CalculatorForm) -> HttpResponse:
        calculation = read(calculators.Calculation, {**form.question(), "campaign": self.campaign_id})
        user = self.user if self.campaign_id else None
        answer, lines = calculators.calculate(user, self.voice.system, self.key, calculation)
        context = self.get_context_data(form=form, answered=True, lines=lines, answer=list(facts(self.voice, answer)))
        return self.render_to_response(context)
