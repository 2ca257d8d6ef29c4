"""Building an army step by step, as the builder page does."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.edits import read_edit
from armybuilder.rules.edits.base import require_known
from armybuilder.rules.edits.characters import Hire
from armybuilder.rules.filling import proposals_for
from armybuilder.rules.fixes import fix_for
from armybuilder.rules.history import past_of
from armybuilder.rules.reading import read
from armybuilder.rules.review import review
from armybuilder.rules.suggestions import proposed_office, starters_for, suggestions_for
from armybuilder.rules.values import BUDGETS
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from armybuilder.wording.filling import purchase_lines
from armybuilder.wording.offers import offer_label
from armybuilder.wording.terms import label, language, unit_reminders

from .. import access, miniatures, services
from .armies import army_answer
from .schemas import Advice, Edit, FillProposal, FillProposals, FillRequest, Hired, NewCharacter, Step, StoredArmy


class Edits(Endpoint):
    sends_etag = ("POST",)
    honours_if_match = ("POST",)

    @described(
        "edit_army", "Apply one edit to the newest revision", body=Edit, gives={200: StoredArmy}, errors=[404, 409, 412]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        access.read_army(self.user, army_id)
        return army_answer(
            services.edit(self.user, army_id, read_edit(body_of(request)), request.headers.get("If-Match", "*")).after
        )


class Characters(Endpoint):
    @described(
        "hire", "Hire a character and roll him", body=NewCharacter, gives={201: Hired, 202: Hired}, errors=[404, 409]
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        """202 with a placeholder, in a campaign where only organisers roll: the roll has been asked for."""
        access.read_army(self.user, army_id)
        data = read(NewCharacter, body_of(request))
        after = services.edit(self.user, army_id, Hire(part=data.part, name=data.name)).after
        hired = Hired(character=after.draft.characters[-1], revision=after.revision.number)
        return answer(hired, 201 if hired.character.rolled else 202)


class Undo(Endpoint):
    sends_etag = ("POST",)

    @described("undo", "Undo the last change", body=Step, gives={200: StoredArmy}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        seen = read(Step, body_of(request)).revision
        return army_answer(services.undo(self.user, army_id, seen).after)


class Redo(Endpoint):
    sends_etag = ("POST",)

    @described("redo", "Redo what was undone", body=Step, gives={200: StoredArmy}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        seen = read(Step, body_of(request)).revision
        return army_answer(services.redo(self.user, army_id, seen).after)


class ArmyAdvice(Endpoint):
    @described("read_advice", "Fixes, what the points left would buy, and reminders", gives={200: Advice}, errors=[404])
    def get(self, request: Request, army_id: UUID) -> HttpResponse:
        army_state = access.read_army(self.user, army_id)
        draft = army_state.draft
        report, rules = review(draft), draft.rules
        fixes = [
            {"code": problem.code, "subject": problem.subject, "message": offer_label(fix, rules), "edit": fix.edit}
            for problem in report.problems
            if (fix := fix_for(draft, problem, language()))
        ]
        suggestions = [
            {"budget": budget, "message": offer_label(offer, rules), "edit": offer.edit}
            for budget in BUDGETS
            for offer in suggestions_for(draft, budget, report.total(budget).left)
        ]
        reminders = [
            {"number": unit.number, "messages": texts} for unit in draft.units if (texts := unit_reminders(draft, unit))
        ]
        starters = [
            {"name": label(starter), "message": starter.effect.read(language()), "edit": edit}
            for starter, edit in starters_for(draft, in_campaign=bool(army_state.army.circle))
        ]
        offices = [
            {"character": character.id, "message": offer_label(offer, rules), "edit": offer.edit}
            for character in past_of(draft).newcomers
            if (offer := proposed_office(draft, report, character))
        ]
        advice = {"fixes": fixes, "suggestions": suggestions, "reminders": reminders}
        return answer(Advice.model_validate(advice | {"starters": starters, "offices": offices}))


class FillTheRest(Endpoint):
    @described(
        "fill_budget",
        "Ways to spend what is left of a budget",
        body=FillRequest,
        gives={200: FillProposals},
        errors=[404],
    )
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        """It saves nothing."""
        draft = access.read_army(self.user, army_id).draft
        data = read(FillRequest, body_of(request))
        for troop in data.troops:
            require_known("troops", troop, draft.rules.troop)
        owned = miniatures.collection_of(self.user) if data.owned_only else None
        proposals = []
        for proposal in proposals_for(draft, data.budget, data.troops or None, owned):
            purchases = "; ".join(purchase_lines(draft, proposal.edit))
            proposals.append(FillProposal(message=purchases, edits=[proposal.edit], spent=proposal.spent))
        return answer(FillProposals(proposals=proposals))
