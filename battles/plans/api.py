from uuid import UUID

from django.http import HttpResponse
from django.urls import include, path
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described, sent_back
from armybuilder.web.downloads import file_responses

from ..api import show_battle
from ..schemas import BattleShape
from . import drafting, papers, services
from .plan_states import as_player_or_organiser, as_reader
from .rules.edits import PlanEdit
from .rules.plan import Plan
from .schemas import PlanShape, serialize_plan


def show_plan(user: User, battle_id: UUID, army_id: UUID) -> HttpResponse:
    return answer(serialize_plan(*as_reader(user, battle_id, army_id)))


class OnePlan(Endpoint):
    @described("read_plan", "An army's plan for a battle", gives={200: PlanShape}, errors=[404, 409])
    def get(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        return show_plan(self.user, battle_id, army_id)

    @described("replace_plan", "Save the whole plan", body=Plan, gives={200: PlanShape}, errors=[404, 409])
    def put(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_reader(self.user, battle_id, army_id)
        drafting.replace(self.user, battle_id, army_id, sent_back(Plan, PlanShape, body_of(request)))
        return show_plan(self.user, battle_id, army_id)


class Edits(Endpoint):
    @described(
        "edit_plan",
        "Change a part of the plan or, if none is saved, of the proposal",
        body=PlanEdit,
        gives={200: PlanShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_reader(self.user, battle_id, army_id)
        drafting.edit(self.user, battle_id, army_id, read(PlanEdit, body_of(request)))
        return show_plan(self.user, battle_id, army_id)


class StartFrom(Endpoint):
    @described(
        "start_plan_from",
        "Start afresh from the proposal or the last plan",
        body=drafting.FreshStart,
        gives={200: PlanShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_reader(self.user, battle_id, army_id)
        drafting.start_from(self.user, battle_id, army_id, read(drafting.FreshStart, body_of(request)))
        return show_plan(self.user, battle_id, army_id)


class Deploy(Endpoint):
    @described(
        "deploy_plan",
        "Fix the first line and the camp",
        body=services.Deployment,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_player_or_organiser(self.user, battle_id, army_id, lock=False)
        services.deploy(self.user, battle_id, army_id, read(services.Deployment, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class Seal(Endpoint):
    @described("seal_plan", "Fix the whole plan", body=services.Sealing, gives={200: BattleShape}, errors=[404, 409])
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_player_or_organiser(self.user, battle_id, army_id, lock=False)
        services.seal(self.user, battle_id, army_id, read(services.Sealing, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class Die(Endpoint):
    @described(
        "enter_scouting_die",
        "Enter a scouting die thrown at the table, before the last army deploys",
        body=services.TableDie,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        as_player_or_organiser(self.user, battle_id, army_id, lock=False)
        services.enter_die(self.user, battle_id, army_id, read(services.TableDie, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class Open(Endpoint):
    @described("open_plan", "As an organiser who plays, open a rival's plan", gives={200: PlanShape}, errors=[404, 409])
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        services.open_plan(self.user, battle_id, army_id)
        return show_plan(self.user, battle_id, army_id)


class Sheet(Endpoint):
    @described("plans_pdf", "The plans that you may see, on one sheet", gives=file_responses("pdf"), errors=[404])
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        return papers.plans_pdf(request, battle_id)


plan_patterns = [
    path("", OnePlan.as_view(), name="plan"),
    path("edits/", Edits.as_view(), name="plan_edits"),
    path("start-from/", StartFrom.as_view(), name="plan_start_from"),
    path("deploy/", Deploy.as_view(), name="plan_deploy"),
    path("seal/", Seal.as_view(), name="plan_seal"),
    path("die/", Die.as_view(), name="plan_die"),
    path("open/", Open.as_view(), name="plan_open"),
]

urlpatterns = [
    path("battles/<uuid:battle_id>/plans/<uuid:army_id>/", include(plan_patterns)),
    path("battles/<uuid:battle_id>/plans.pdf", Sheet.as_view(), name="plans_pdf"),
]
