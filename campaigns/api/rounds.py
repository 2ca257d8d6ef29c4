"""Rounds and their battles."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged
from battles import battle_states
from battles.api import show_battle
from battles.schemas import BattlePage, BattleShape

from .. import rounds, schemas
from ..board import as_member, as_organiser
from ..schemas import RoundShape, serialize_round


def show_round(user: User, round_id: UUID) -> RoundShape:
    board, round_ = rounds.find_round(user, round_id)
    return serialize_round(board, round_)


class Rounds(Endpoint):
    @described("list_rounds", "The rounds, with their battles", gives={200: schemas.RoundPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return answer(schemas.RoundPage(results=schemas.serialize_rounds(board)))

    @described(
        "propose_round", "Propose the next round", body=rounds.NewRound, gives={201: RoundShape}, errors=[404, 409]
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        round_ = rounds.propose(self.user, campaign_id, read(rounds.NewRound, body_of(request)))
        return answer(show_round(self.user, round_.pk), 201)


class OneRound(Endpoint):
    @described("read_round", "Read a round", gives={200: RoundShape}, errors=[404])
    def get(self, request: Request, round_id: UUID) -> HttpResponse:
        return answer(show_round(self.user, round_id))

    @described("discard_round", "Discard a round that is not published", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.discard(self.user, round_id)
        return HttpResponse(status=204)


class Details(Endpoint):
    @described(
        "describe_round",
        "Set the name, date, deadline or scenario",
        body=rounds.RoundDetails,
        gives={200: RoundShape},
        errors=[404, 409],
    )
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.find_round(self.user, round_id)
        rounds.describe(self.user, round_id, read(rounds.RoundDetails, body_of(request)))
        return answer(show_round(self.user, round_id))


class Swap(Endpoint):
    @described(
        "swap_armies", "Let two armies trade places", body=rounds.Swap, gives={200: RoundShape}, errors=[404, 409]
    )
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.find_round(self.user, round_id)
        rounds.swap(self.user, round_id, read(rounds.Swap, body_of(request)))
        return answer(show_round(self.user, round_id))


class Bye(Endpoint):
    @described("set_bye", "Give or take back a bye", body=rounds.ByeWish, gives={200: RoundShape}, errors=[404, 409])
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.find_round(self.user, round_id)
        rounds.set_bye(self.user, round_id, read(rounds.ByeWish, body_of(request)))
        return answer(show_round(self.user, round_id))


class SuitScenarios(Endpoint):
    @described(
        "suit_scenarios",
        "Give each battle without a scenario the one that suits its terrain",
        gives={200: RoundShape},
        errors=[404, 409],
    )
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.suit_scenarios(self.user, round_id)
        return answer(show_round(self.user, round_id))


class Publish(Endpoint):
    @described("publish_round", "Publish the round", gives={200: RoundShape}, errors=[404, 409])
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.publish(self.user, round_id)
        return answer(show_round(self.user, round_id))


class TakeBack(Endpoint):
    @described(
        "take_back_round",
        "Unpublish a round in which no battle has started",
        gives={200: RoundShape},
        errors=[404, 409],
    )
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.take_back(self.user, round_id)
        return answer(show_round(self.user, round_id))


class PairAgain(Endpoint):
    @described(
        "pair_round_again",
        "Replace the pairings of a round that is not published",
        body=rounds.NewPairing,
        gives={200: RoundShape},
        errors=[404, 409],
    )
    def post(self, request: Request, round_id: UUID) -> HttpResponse:
        rounds.find_round(self.user, round_id)
        rounds.pair_again(self.user, round_id, read(rounds.NewPairing, body_of(request)))
        return answer(show_round(self.user, round_id))


class Battles(Endpoint):
    @described("list_battles", "The campaign's battles", gives={200: BattlePage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        board = as_member(self.user, campaign_id)
        return paged(
            request,
            board.battles,
            BattlePage,
            lambda rows: schemas.serialize_battles(board, battle_states.load(rows, board.armies)),
        )

    @described("plan_battle", "Plan a battle", body=rounds.NewBattle, gives={201: BattleShape}, errors=[404, 409])
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        battle = rounds.plan(self.user, campaign_id, read(rounds.NewBattle, body_of(request)))
        return answer(show_battle(self.user, battle.pk), 201)
