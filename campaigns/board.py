"""One campaign, read in a fixed number of queries and only as far as it is asked for, and who may act in it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.armies import access, listing, storage
from armybuilder.armies.access import EveryMember, Viewer
from armybuilder.armies.in_campaign.chronicle import Chronicle
from armybuilder.armies.models import Circle, Member
from armybuilder.armies.storage import ArmyState
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.army import blank_army
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import not_found
from battles import battle_states
from battles.battle_states import BattleState
from battles.encounters.starting import running_encounters
from battles.models import Battle, Side, State

from .models import Award, Bye, Campaign, Orders, Round, Team
from .scores import count_fallen, read_games
from .standings import Extra, Game, Scoring, Standing, standings
from .war.rules.teams import TeamStanding, team_standings
from .war.state import War, read_war


def round_name(round_: Round) -> str:
    return round_.name or _("Round {number}").format(number=round_.number)


@dataclass
class Scores:
    circle: Circle
    standings: list[Standing]

    @cached_property
    def fallen(self) -> Counter[UUID]:
        return count_fallen(self.circle)


# By a circle's id and its stamp, which every change to them replaces.
_scores: dict[tuple[UUID, UUID], Scores] = {}
_MOST_SCORES = 32


class Board:
    """Each part is read when it is first needed. After a write, open a new one.

    With `lock` it is a service's: it reads every army whole, and neither uses nor leaves anything in the caches.
    """

    def __init__(self, campaign: Campaign, user: User | None, lock: bool = False) -> None:
        self.campaign = campaign
        self.circle = campaign.circle
        self.id: UUID = campaign.pk
        self._user = user
        self._lock = lock
        self._battles_by_round: dict[int, list[BattleState]] = {}

    @cached_property
    def members(self) -> list[Member]:
        return list(self.circle.members.select_related("user").order_by("pk"))

    @cached_property
    def _organisers_and_caller(self) -> list[Member]:
        members = self.circle.members.filter(Q(organiser=True) | Q(user=self._user))
        return list(members.select_related("user").order_by("pk"))

    @property
    def organisers(self) -> list[Member]:
        return [member for member in self._organisers_and_caller if member.organiser]

    @cached_property
    def member(self) -> Member | None:
        if not self._user:
            return None
        return next((member for member in self._organisers_and_caller if member.user_id == self._user.pk), None)

    def _read_armies(self) -> list[ArmyState]:
        if self._lock:
            return storage.lock(self.circle.armies.order_by("joined", "pk"))
        return listing.list_armies(self.circle)

    @cached_property
    def armies(self) -> dict[UUID, ArmyState]:
        """In the order they joined."""
        return {army_state.id: army_state for army_state in self._read_armies()}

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
    def tells_the_story(self) -> bool:
        """Whether the viewer gets reports, dispatches, photos and players' names."""
        return self.member is not None or self.campaign.public_story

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

    @cached_property
    def next_round_number(self) -> int:
        """Of the next round to be published. To a player, a proposal looks like a round that is yet to be paired."""
        rounds = list(self.campaign.rounds.order_by("number").values_list("number", "published"))
        proposed = [number for number, published in rounds if not published]
        if proposed:
            return proposed[0]
        return rounds[-1][0] + 1 if rounds else 1

    @cached_property
    def orders(self) -> dict[UUID, list[str]]:
        """W7: for the next round, of each army that has given any. Not all are the viewer's to see."""
        given = Orders.objects.filter(army__circle=self.circle, round=self.next_round_number)
        return dict(given.values_list("army", "provinces"))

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
    def current_battles(self) -> list[BattleState]:
        """The latest rounds', any that is not finished, and the last that each of the viewer's armies fought."""
        current = ~Q(state=State.FINISHED)
        if self.open_round:
            current |= Q(round__gte=self.open_round.number)
        own = [army_state for army_state in self.armies.values() if self.viewer.owns(army_state)]
        listing.read_seals(own)
        if last_fought := [army_state.seals[-1].battle_id for army_state in own if army_state.seals]:
            current |= Q(pk__in=last_fought)
        return battle_states.load(self.battles.filter(current), self.armies)

    @property
    def no_battle_waits(self) -> bool:
        return all(battle_state.battle.state == State.FINISHED for battle_state in self.current_battles)

    @cached_property
    def encounters(self) -> dict[UUID | None, UUID]:
        """By battle."""
        return running_encounters(self.id) if self.circle.system else {}

    def battles_in(self, round_: Round) -> list[BattleState]:
        if round_.number not in self._battles_by_round:
            self._battles_by_round[round_.number] = self._read_battles_in(round_)
        return self._battles_by_round[round_.number]

    def _read_battles_in(self, round_: Round) -> list[BattleState]:
        if self.open_round and round_.number < self.open_round.number:
            return battle_states.load(self.battles.filter(round=round_.number), self.armies)
        return [battle_state for battle_state in self.current_battles if battle_state.battle.round == round_.number]

    def read_all_battles(self) -> None:
        """For what shows every round: `battles_in` would read them one by one."""
        self._battles_by_round = {round_.number: [] for round_ in self.rounds}
        for battle_state in battle_states.load(self.battles, self.armies):
            self._battles_by_round.setdefault(battle_state.battle.round or 1, []).append(battle_state)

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
        return read_games(self.circle, states, self.armies)

    def standings_with(self, games: list[Game]) -> list[Standing]:
        published = {round_.pk: round_.number for round_ in self.rounds if round_.published}
        extras = [Extra(published[bye.round_id], bye.army_id) for bye in self.byes if bye.round_id in published]
        extras += [Extra(award.round, award.army_id, award.points) for award in self.awards]
        rounds = self.open_round.number if self.open_round else 0
        koku = self.war.koku if self.on_the_map else None
        return standings(list(self.armies), games, extras, self.scoring, rounds, koku, self.campaign.rank_by_koku)

    @cached_property
    def scores(self) -> Scores:
        key = self.id, self.circle.stamp
        if not self._lock and (remembered := _scores.get(key)):
            return remembered
        scores = Scores(self.circle, self.standings_with(self.games([State.FINISHED])))
        if not self._lock:
            if len(_scores) >= _MOST_SCORES:
                _scores.clear()
            _scores[key] = scores
        return scores

    @cached_property
    def standings(self) -> list[Standing]:
        # An army may have left since the stamp was read.
        return [row for row in self.scores.standings if row.army in self.armies]

    @property
    def contenders(self) -> list[Standing]:
        """Those that have not dropped out, unless all have."""
        running = [row for row in self.standings if not self.armies[row.army].army.dropped_out]
        return running or self.standings

    @property
    def leaders(self) -> list[ArmyState]:
        rows = self.contenders
        return [self.armies[row.army] for row in rows if row.rank == rows[0].rank]

    @property
    def on_the_map(self) -> bool:
        return bool(self.campaign.theatre)

    @cached_property
    def war(self) -> War:
        return read_war(self.circle)

    @property
    def has_teams(self) -> bool:
        """With an army in them. It takes no query."""
        return any(army_state.army.team_id for army_state in self.armies.values())

    @cached_property
    def teams(self) -> dict[UUID, Team]:
        return {team.pk: team for team in self.campaign.teams.order_by("created", "pk")}

    @cached_property
    def team_standings(self) -> list[TeamStanding]:
        team_of = {one.id: one.army.team_id for one in self.armies.values() if one.army.team_id}
        points = {row.army: row.points for row in self.standings}
        koku = {row.army: row.koku for row in self.standings}
        return team_standings(list(self.teams), team_of, points, koku)

    @property
    def leading_teams(self) -> list[Team]:
        if not self.has_teams:
            return []
        return [self.teams[row.team] for row in self.team_standings if row.rank == 1]

    @property
    def ending(self) -> str:
        """Who has won, once it is over."""
        if not self.circle.ended:
            return ""
        text = _("The campaign is over. First place: {names}.").format(names=battle_states.names(self.leaders))
        if teams := ", ".join(team.name for team in self.leading_teams):
            return text + " " + _("The winning team: {names}.").format(names=teams)
        return text

    @cached_property
    def chronicle(self) -> Chronicle:
        return Chronicle(self.circle, self.viewer, list(self.armies.values()))

    def army(self, army_id: UUID) -> ArmyState:
        if army_id not in self.armies:
            raise Refused("not_in_this_campaign")
        return self.armies[army_id]


class PlayersBoard(Board):
    """Only a player's own battles and the armies in them, which is all that their next step depends on."""

    @property
    def battles(self) -> QuerySet[Battle]:
        return super().battles.filter(sides__army__owner=self._user)

    def _read_armies(self) -> list[ArmyState]:
        own_battles = Side.objects.filter(army__circle=self.circle, army__owner=self._user).values("battle")
        met = Side.objects.filter(battle__in=own_battles).values("army")
        return listing.list_armies(self.circle, Q(owner=self._user) | Q(pk__in=met))

    def byes_in(self, round_: Round) -> list[ArmyState]:
        ids = Bye.objects.filter(round=round_, army__owner=self._user).values_list("army", flat=True)
        return [self.armies[army_id] for army_id in ids]


def summary_board(campaign: Campaign, user: User) -> Board:
    """For what a campaign wants of this user. An organiser's needs and an ending's winners take the whole board."""
    board = PlayersBoard(campaign, user)
    if campaign.circle.ended or not board.member or board.member.organiser:
        return Board(campaign, user)
    return board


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


def as_member(user: User, campaign_id: UUID, lock: bool = False, summary: bool = False) -> Board:
    board = read_board(campaign_id, user, lock)
    if summary:
        board = summary_board(board.campaign, user)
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
