from uuid import UUID

from django.http import HttpResponse
from django.urls import include, path
from rest_framework.request import Request

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.api.history import RosterShape, serialize_roster
from armybuilder.rules.reading import read
from armybuilder.views.api import Endpoint
from armybuilder.web.api import PAGE, answer, body_of, described, paged
from armybuilder.web.errors import not_found

from . import battle_states, forfeits, friendlies, results, services, sight, table, times
from .schemas import BattlePage, BattleShape, serialize_battle


def show_battle(user: User, battle_id: UUID) -> BattleShape:
    return serialize_battle(*battle_states.find_battle(user, battle_id))


class OneBattle(Endpoint):
    @described("read_battle", "Read a battle", gives={200: BattleShape}, errors=[404])
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        return answer(show_battle(self.user, battle_id))

    @described(
        "call_off_battle", "Call off a planned battle, or abandon a friendly one", gives={204: None}, errors=[404, 409]
    )
    def delete(self, request: Request, battle_id: UUID) -> HttpResponse:
        services.call_off(self.user, battle_id)
        return HttpResponse(status=204)


class BattleRoster(Endpoint):
    @described("read_battle_roster", "An army's roster in a battle", gives={200: RosterShape}, errors=[404])
    def get(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        battle_state, viewer = battle_states.find_battle(self.user, battle_id)
        if not (roster := sight.visible_roster(viewer, battle_state, battle_state.army(army_id))):
            raise not_found()
        return answer(serialize_roster(roster))


class Challenge(Endpoint):
    @described("challenge", "Offer a friendly battle", gives={201: BattleShape}, errors=[404, 409])
    def post(self, request: Request, army_id: UUID) -> HttpResponse:
        return answer(show_battle(self.user, friendlies.challenge(self.user, army_id).pk), 201)


class Friendlies(Endpoint):
    @described("list_friendlies", "Your friendly battles", gives={200: BattlePage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        viewer = Viewer(self.user)
        return paged(
            request,
            friendlies.of_user(self.user),
            BattlePage,
            lambda rows: [serialize_battle(b, viewer) for b in battle_states.load(rows)],
        )

    @described(
        "accept_challenge",
        "Take up a friendly battle",
        body=friendlies.Acceptance,
        gives={201: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request) -> HttpResponse:
        battle = friendlies.accept(self.user, read(friendlies.Acceptance, body_of(request)))
        return answer(show_battle(self.user, battle.pk), 201)


class ArmyTable(Endpoint):
    @described("read_table", "An army's counters in a battle", gives={200: table.Table}, errors=[404])
    def get(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        return answer(table.show_table(self.user, battle_id, army_id))

    @described(
        "mark_table", "Set counters; the last set wins", body=table.Marks, gives={200: table.Table}, errors=[404, 409]
    )
    def post(self, request: Request, battle_id: UUID, army_id: UUID) -> HttpResponse:
        table.mark(self.user, battle_id, army_id, read(table.Marks, body_of(request)))
        return answer(table.show_table(self.user, battle_id, army_id))


class Start(Endpoint):
    @described(
        "start_battle",
        "Seal the rosters; from a player, say that they are ready",
        body=services.Start,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_states.find_battle(self.user, battle_id)
        services.start(self.user, battle_id, read(services.Start, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class ReportResult(Endpoint):
    @described(
        "report_result",
        "Enter, confirm, dispute or decide the result",
        body=results.Claim,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_states.find_battle(self.user, battle_id)
        results.report(self.user, battle_id, read(results.Claim, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class Record(Endpoint):
    @described(
        "record_battle",
        "Record a battle already played",
        body=results.PlayedBattle,
        gives={200: BattleShape},
        errors=[404, 409],
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_states.find_battle(self.user, battle_id)
        results.record(self.user, battle_id, read(results.PlayedBattle, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class Forfeit(Endpoint):
    @described("forfeit_battle", "Award a forfeit", body=forfeits.Forfeit, gives={200: BattleShape}, errors=[404, 409])
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        battle_states.find_battle(self.user, battle_id)
        forfeits.forfeit(self.user, battle_id, read(forfeits.Forfeit, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class DoubleForfeit(Endpoint):
    @described("double_forfeit_battle", "Give both sides a loss", gives={200: BattleShape}, errors=[404, 409])
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        forfeits.double_forfeit(self.user, battle_id)
        return answer(show_battle(self.user, battle_id))


class ProposeTimes(Endpoint):
    @described(
        "propose_times", "Propose times to play", body=times.ProposedTimes, gives={200: BattleShape}, errors=[404, 409]
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        times.as_player(self.user, battle_id, lock=False)
        times.propose(self.user, battle_id, read(times.ProposedTimes, body_of(request)))
        return answer(show_battle(self.user, battle_id))


class AcceptTime(Endpoint):
    @described(
        "accept_time", "Accept a proposed time", body=times.AcceptedTime, gives={200: BattleShape}, errors=[404, 409]
    )
    def post(self, request: Request, battle_id: UUID) -> HttpResponse:
        times.as_player(self.user, battle_id, lock=False)
        times.accept(self.user, battle_id, read(times.AcceptedTime, body_of(request)))
        return answer(show_battle(self.user, battle_id))


battle_patterns = [
    path("", OneBattle.as_view(), name="battle"),
    path("rosters/<uuid:army_id>/", BattleRoster.as_view(), name="battle_roster"),
    path("table/<uuid:army_id>/", ArmyTable.as_view(), name="table"),
    path("times/", ProposeTimes.as_view(), name="propose_times"),
    path("times/accept/", AcceptTime.as_view(), name="accept_time"),
    path("start/", Start.as_view(), name="battle_start"),
    path("result/", ReportResult.as_view(), name="battle_result"),
    path("record/", Record.as_view(), name="battle_record"),
    path("forfeit/", Forfeit.as_view(), name="battle_forfeit"),
    path("double-forfeit/", DoubleForfeit.as_view(), name="battle_double_forfeit"),
]

urlpatterns = [
    path("friendlies/", Friendlies.as_view(), name="friendlies"),
    path("armies/<uuid:army_id>/challenge/", Challenge.as_view(), name="challenge"),
    path("battles/<uuid:battle_id>/", include(battle_patterns)),
]
