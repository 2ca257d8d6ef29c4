"""Corrections and rule changes."""

from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field, RootModel
from rest_framework.request import Request

from armybuilder.armies.api.schemas import Rulebook
from armybuilder.rules.reading import read, read_one_of
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described
from armybuilder.wording.rulebook import rulebook

from .. import corrections
from ..board import as_member, as_organiser
from ..consequences import Consequences
from ..versions import Version, versions_of


class Correction(RootModel[Annotated[corrections.AnyCorrection, Field(discriminator="kind")]]):
    pass


class Corrections(Endpoint):
    @described("correct", "Preview or make a correction", body=Correction, gives={200: Consequences}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        data = read_one_of("kind", corrections.CORRECTIONS, body_of(request))
        return answer(corrections.correct(self.user, campaign_id, data))


class CampaignRules(Rulebook):
    versions: list[Version] = Field(description="Newest first.")


class Rules(Endpoint):
    handles_key = True

    @described(
        "read_campaign_rules", "The campaign's rules and their versions", gives={200: CampaignRules}, errors=[404]
    )
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(
            CampaignRules(ruleset=board.rules.rules, chapters=rulebook(board.rules), versions=versions_of(board))
        )

    @described(
        "change_rules",
        "Preview or make a rule change",
        body=corrections.RuleChange,
        gives={200: Consequences},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        data = read(corrections.RuleChange, body_of(request))
        if data.preview:
            return answer(corrections.change_rules(self.user, campaign_id, data))
        return self.respond_once(lambda: answer(corrections.change_rules(self.user, campaign_id, data)))
