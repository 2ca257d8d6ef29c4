"""What moves an encounter on. Each answers with the encounter as it then stands."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from .. import outcomes, starting, steps
from ..encounter_states import find_encounter
from ..schemas import EncounterShape
from .play import show_encounter


class TakeStep(Endpoint):
    @described("take_step", "Take an action", body=steps.NewStep, gives={200: EncounterShape}, errors=[404, 409])
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.take(self.user, encounter_id, read(steps.NewStep, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class Run(Endpoint):
    @described(
        "run_encounter",
        "Let it play by itself",
        body=steps.AutomaticPlay,
        gives={200: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.run(self.user, encounter_id, read(steps.AutomaticPlay, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class StepBack(Endpoint):
    @described(
        "step_back", "Take the last step back", body=steps.Versioned, gives={200: EncounterShape}, errors=[404, 409]
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.back(self.user, encounter_id, read(steps.Versioned, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class Overrule(Endpoint):
    @described(
        "overrule", "Reverse the last step's test", body=steps.Versioned, gives={200: EncounterShape}, errors=[404, 409]
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.overrule(self.user, encounter_id, read(steps.Versioned, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class Adjust(Endpoint):
    @described(
        "adjust_fighter",
        "Set one of a fighter's numbers",
        body=steps.NewNumber,
        gives={200: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.adjust(self.user, encounter_id, read(steps.NewNumber, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class Declare(Endpoint):
    @described(
        "declare_winner",
        "End it, or overrule its ending",
        body=steps.Declaration,
        gives={200: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        steps.declare(self.user, encounter_id, read(steps.Declaration, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class StartingSheet(Endpoint):
    @described(
        "change_starting_sheet",
        "Change a sheet before the first step",
        body=starting.StartingSheet,
        gives={200: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        starting.change_sheet(self.user, encounter_id, read(starting.StartingSheet, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))


class Accept(Endpoint):
    @described(
        "accept_outcome",
        "Carry its outcome into the campaign",
        body=outcomes.OutcomeAcceptance,
        gives={200: EncounterShape},
        errors=[404, 409],
    )
    def post(self, request: Request, encounter_id: UUID) -> HttpResponse:
        find_encounter(self.user, encounter_id)
        outcomes.accept(self.user, encounter_id, read(outcomes.OutcomeAcceptance, body_of(request)))
        return answer(show_encounter(self.user, encounter_id))
