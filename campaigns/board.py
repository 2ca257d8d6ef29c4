"""Everything about one campaign, read in a fixed number of queries, and who may act in it."""

from collections.abc import Collection
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.armies import access, storage
from armybuilder.armies.access import EveryMember, Viewer
from armybuilder.armies.in_campaign.chronicle import Chronicle
from armybuilder.armies.models import Member
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.army import blank_army
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import not_found
from battles import battle_states
from battles.battle_states import BattleState
from battles.encounters.starting import running_encounters
from battles.models import Battle, State

from .models import Award, Bye, Campaign, Round
from .standings import Extra, Game, Scoring, Standing, standings


def round_name(round_: Round) -> str:
    return round_.name or _("Round {number}").format(number=round_.number)


class Board:
    """Each part is read when it is first needed. After a write, open a new one."""

    def __init__(self, campaign: Campaign, user: User | None, lock: bool = False) -> None:
        self.campaign = campaign
        self.circle = campaign.circle
        self.id: UUID = campaign.pk
        self._user = user
        self._lock = lock

    @cached_property
    def members(self) -> list[Member]:
        return list(self.circle.members.select_related("user").order_by("pk"))

    @cached_property
    def member(self) -> Member | None:
        return next((member for member in self.members if self._user and member.user_id == self._user.pk), None)

    @cached_property
    def armies(self) -> dict[UUID, ArmyState]:
        """In the order they joined."""
        rows = self.circle.armies.order_by("joined", "pk")
        found = storage.lock(rows) if self._lock else storage.load(rows)
        return {army_state.id: army_state for army_state in found}

    @property
    def active(self) -> list[ArmyState]:
        return [army_state for army_state in self.armies.values() if not army_state.army.dropped_out]

    @cached_property
    def viewer(self) -> Viewer:
        own = next((army_state for army_state in self.armies.values() if access.plays(self._user, army_state)), None)
        return Viewer(self._user, self.member, own)

    @cached_property
    def every_member(self) -> EveryMember:
        return EveryMember(reveals=self.circle.ended or all(map(access.core_is_locked, self.armies.values())))

    @property
    def in_charge(self) -> bool:
        """An organiser, while there is something to organise."""
        return self.viewer.organiser and not self.circle.ended

    @cached_property
    def rules(self) -> ArmyFile:
        """An empty army under the campaign's rules."""
        return blank_army(**storage.rules_of(self.circle.rules))

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring.model_validate(self.campaign.scoring)

    @cached_property
    def rounds(self) -> list[Round]:
        rounds = self.campaign.rounds.order_by("number")
        return list(rounds if self.viewer.organiser else rounds.filter(published=True))

    @property
    def open_round(self) -> Round | None:
        return next((round_ for round_ in reversed(self.rounds) if round_.published), None)

    def round(self, number: int | None) -> Round:
        for round_ in self.rounds:
            if round_.number == number:
                return round_
        raise not_found()

    @cached_property
    def byes(self) -> list[Bye]:
        return list(Bye.objects.filter(round__in=[round_.pk for round_ in self.rounds]).order_by("pk"))

    @cached_property
    def awards(self) -> list[Award]:
        return list(self.campaign.awards.order_by("pk"))

    @property
    def battles(self) -> QuerySet[Battle]:
        hidden = [State.CALLED_OFF] if self.viewer.organiser else [State.CALLED_OFF, State.PROPOSED]
        return Battle.objects.filter(circle=self.circle).exclude(state__in=hidden).order_by("round", "created", "pk")

    @cached_property
    def battle_states(self) -> list[BattleState]:
        return battle_states.load(self.battles, self.armies)

    @cached_property
    def encounters(self) -> dict[UUID | None, UUID]:
        """By battle."""
        return running_encounters(self.id) if self.circle.system else {}

    def battles_in(self, round_: Round) -> list[BattleState]:
        return [battle_state for battle_state in self.battle_states if battle_state.battle.round == round_.number]

    def byes_in(self, round_: Round) -> list[ArmyState]:
        return [self.armies[bye.army_id] for bye in self.byes if bye.round_id == round_.pk]

    def unpaired_in(self, round_: Round) -> list[ArmyState]:
        placed = [
            *self.byes_in(round_),
            *(army for battle_state in self.battles_in(round_) for army in battle_state.armies),
        ]
        ids = {army_state.id for army_state in placed}
        return [army_state for army_state in self.active if army_state.id not in ids]

    def games(self, states: Collection[str]) -> list[Game]:
        """A battle with no result counts as a draw."""
        return [
            Game(
                battle_state.battle.round or 1,
                [[army_state.id for army_state in side] for side in battle_state.sides],
                battle_state.battle.result.winner if battle_state.battle.result else None,
                battle_state.battle.double_forfeit,
            )
            for battle_state in self.battle_states
            if battle_state.battle.state in states
        ]

    def standings_with(self, games: list[Game]) -> list[Standing]:
        published = {round_.pk: round_.number for round_ in self.rounds if round_.published}
        extras = [Extra(published[bye.round_id], bye.army_id) for bye in self.byes if bye.round_id in published]
        extras += [Extra(award.round, award.army_id, award.points) for award in self.awards]
        rounds = self.open_round.number if self.open_round else 0
        return standings(list(self.armies), games, extras, self.scoring, rounds)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.standings_with(self.games([State.FINISHED]))

    @property
    def leaders(self) -> list[ArmyState]:
        """The best-placed of those that have not dropped out, unless all have."""
        running = [row for row in self.standings if not self.armies[row.army].army.dropped_out]
        rows = running or self.standings
        return [self.armies[row.army] for row in rows if row.rank == rows[0].rank]

    @cached_property
    def chronicle(self) -> Chronicle:
        return Chronicle(self.circle, self.viewer, list(self.armies.values()))

    def army(self, army_id: UUID) -> ArmyState:
        if army_id not in self.armies:
            raise Refused("not_in_this_campaign")
        return self.armies[army_id]


def _campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.select_related("circle__rules__ruleset")


def my_campaigns(user: User) -> QuerySet[Campaign]:
    circles = Member.objects.filter(user=user).values("circle")
    return _campaigns().filter(circle__in=circles).order_by("circle__ended", "-created")


def read_board(campaign_id: UUID, user: User | None, lock: bool = False) -> Board:
    """With no check of who asks. With `lock`, it holds the circle and all its armies."""
    if lock:
        access.lock_circle(campaign_id)
    if not (campaign := _campaigns().filter(pk=campaign_id).first()):
        raise not_found()
    return Board(campaign, user, lock)


def as_member(user: User, campaign_id: UUID, lock: bool = False) -> Board:
    board = read_board(campaign_id, user, lock)
    if not board.member:
        raise not_found()
    return board


def as_organiser(user: User, campaign_id: UUID, lock: bool = True, ended_too: bool = False) -> Board:
    board = as_member(user, campaign_id, lock)
    board.viewer.require_organiser()
    if not ended_too:
        access.require_running(board.circle)
    return board


def public_board(token: str) -> Board:
    if not (campaign := _campaigns().filter(public_token=token).first()):
        raise not_found()
    return Board(campaign, None)
