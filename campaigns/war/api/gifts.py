from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import answer, body_of, described

from ...board import as_member, as_organiser
from .. import gifts
from ..schemas import GiftPage, serialize_gifts


class Gifts(Endpoint):
    @described("list_gifts", "The gifts that no seal has spent yet", gives={200: GiftPage}, errors=[404])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return answer(GiftPage(results=serialize_gifts(as_member(self.user, campaign_id))))

    @described(
        "give_gift",
        "Raise some armies' Reinforcement for their next battle",
        body=gifts.NewGift,
        gives={201: GiftPage},
        errors=[404, 409],
    )
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        as_organiser(self.user, campaign_id, lock=False)
        gifts.give(self.user, campaign_id, read(gifts.NewGift, body_of(request)))
        return answer(GiftPage(results=serialize_gifts(as_member(self.user, campaign_id))), 201)


class OneGift(Endpoint):
    @described("take_gift_back", "Take an unspent gift back", gives={204: None}, errors=[404, 409])
    def delete(self, request: Request, campaign_id: UUID, gift_id: UUID) -> HttpResponse:
        gifts.take_back(self.user, campaign_id, gift_id)
        return HttpResponse(status=204)
