"""The rules, and checking an army file against them."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.army import Army, blank_army
from armybuilder.rules.references import read_army
from armybuilder.rules.report import Report
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from armybuilder.wording.problems import report_on
from armybuilder.wording.rulebook import rulebook

from .. import access
from .schemas import Rulebook


def rulebook_answer(army: Army) -> HttpResponse:
    return answer(Rulebook(ruleset=army.rules, chapters=rulebook(army)))


class Validate(Endpoint):
    public = ("POST",)
    # It changes nothing, so there is nothing to do only once.
    handles_key = True

    @described("validate", "Price and check an army file", body=Army, gives={200: Report}, public=True)
    def post(self, request: Request) -> HttpResponse:
        return answer(report_on(read_army(body_of(request))))


class StandardRules(Endpoint):
    public = ("GET", "HEAD")

    @described("read_rules", "The standard rule set, as data and as text", gives={200: Rulebook}, public=True)
    def get(self, request: Request) -> HttpResponse:
        return rulebook_answer(blank_army())


class ArmyRules(Endpoint):
    @described("read_army_rules", "The rules that an army is built under", gives={200: Rulebook}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        return rulebook_answer(access.read_army(self.user, army_id).draft)
