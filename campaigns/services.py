"""C1, C13: founding and running a campaign as a whole."""

from typing import Literal
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle, Member, RuleVersion
from armybuilder.armies.services import Switch, new_token, switched_token
from armybuilder.armies.storage import ArmyState, update
from armybuilder.rules.army import Rulings
from armybuilder.rules.changes import Change
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Adjustment, Flag, Key, Reason, Title, Value
from armybuilder.web.errors import forbidden
from battles.battle_states import title_of
from battles.models import State
from battles.plans.rules.scouting import ScoutingValues

from .board import Board, as_organiser
from .models import Award, Campaign
from .standings import Scoring
from .war import claims
from .war.rules.maps import japan, whole
from .war.rules.rewards import RewardRates


def require_account(user: User) -> None:
    if user.is_guest:
        raise forbidden(_("Sign up first, so that the others know who you are."))


class NewCampaign(Value):
    name: Title
    kind: Literal["rounds", "scenarios", "war"] = Field(
        "rounds", description="`scenarios` switches scenarios and plans on, and `war` the map too. All can be changed."
    )
    rulings: Rulings = Rulings()


@transaction.atomic
def found(user: User, data: NewCampaign) -> UUID:
    require_account(user)
    circle = Circle.objects.create(name=data.name, scenarios=data.kind != "rounds", plans=data.kind != "rounds")
    circle.rules = RuleVersion.objects.create(circle=circle, number=1, rulings=data.rulings.departures())
    circle.save()
    # The deal narrows it to the number of armies.
    theatre = list(whole(japan()).provinces) if data.kind == "war" else []
    Campaign.objects.create(circle=circle, invite_token=new_token(), theatre=theatre)
    log(Viewer(user, circle.members.create(user=user, organiser=True)), "founded", name=data.name)
    return circle.pk


class Settings(Value):
    """What is left out stays as it is."""

    name: Title | None = None
    organisers_roll: Flag | None = Field(None, description="Players ask for rolls, and an organiser makes them.")
    reveal: Literal["start", "end", "never"] | None = Field(None, description="When rivals see a battle's rosters.")
    scoring: Scoring | None = None
    scenarios: Flag | None = Field(None, description="The pages offer them. Using one switches this on.")
    plans: Flag | None = Field(None, description="Players deploy, scout and seal a plan before they fight.")
    scouting: ScoutingValues | None = None
    rewards: RewardRates | None = Field(None, description="What raises an army's Reinforcement for its next battle.")
    rank_by_koku: Flag | None = Field(None, description="The standings go by koku first.")


def _change_scouting(circle: Circle, values: ScoutingValues) -> list[Change]:
    was = ScoutingValues.model_validate(circle.scouting)
    now = was.but(**values.model_dump(exclude_unset=True))
    circle.scouting = now.model_dump(exclude_defaults=True)
    return [Change(code="scouting", values=dict(now))] if dict(now) != dict(was) else []


def _change_rewards(campaign: Campaign, rates: RewardRates) -> list[Change]:
    was = RewardRates.model_validate(campaign.rewards)
    now = was.but(**rates.model_dump(exclude_unset=True))
    if dict(now) == dict(was):
        return []
    campaign.rewards = now.model_dump(mode="json")
    campaign.circle.has_rewards = True
    return [Change(code="rewards", values=campaign.rewards)]


@transaction.atomic
def change_settings(user: User, campaign_id: UUID, data: Settings) -> None:
    board = as_organiser(user, campaign_id)
    if data.scenarios is False and board.battles.filter(scenario__isnull=False).exists():
        raise Refused("scenarios_in_use")
    details = _change_scouting(board.circle, data.scouting) if data.scouting else []
    if data.rewards:
        details += _change_rewards(board.campaign, data.rewards)
    if data.rank_by_koku is not None and data.rank_by_koku != board.campaign.rank_by_koku:
        board.campaign.rank_by_koku = data.rank_by_koku
        details.append(Change(code=f"rank_by_koku_{data.rank_by_koku}".lower()))
    for field, value in data.but(scouting=None, rewards=None, rank_by_koku=None):
        if value is None or value == (board.scoring if field == "scoring" else getattr(board.circle, field)):
            continue
        if isinstance(value, Scoring):
            board.campaign.scoring = board.scoring.model_dump(mode="json") | value.model_dump(
                mode="json", exclude_unset=True
            )
            details.append(Change(code="scoring", values=board.campaign.scoring))
        else:
            setattr(board.circle, field, value)
            renamed = Change(code="campaign_name", values={"name": value})
            details.append(renamed if field == "name" else Change(code=f"{field}_{value}".lower()))
    if details:
        board.circle.save()
        board.campaign.save()
        log(board.viewer, "settings", details=details)


@transaction.atomic
def invite(user: User, campaign_id: UUID, data: Switch) -> None:
    campaign = as_organiser(user, campaign_id, ended_too=True).campaign
    campaign.invite_token = switched_token(campaign.invite_token, data)
    campaign.save()


@transaction.atomic
def publish_page(user: User, campaign_id: UUID, data: Switch) -> None:
    board = as_organiser(user, campaign_id, ended_too=True)
    campaign = board.campaign
    campaign.public_token = switched_token(campaign.public_token, data)
    if not campaign.public_token:
        if campaign.public_story:
            log(board.viewer, "story_private")
        campaign.public_story = campaign.listed = False
    campaign.save()


class Organiser(Value):
    username: Key
    on: Flag = Field(True, description="False takes the role away.")
    hand_over: Flag = Field(False, description="Step down in the same move.")


@transaction.atomic
def set_organiser(user: User, campaign_id: UUID, data: Organiser) -> None:
    board = as_organiser(user, campaign_id, ended_too=True)
    other = User.objects.filter(folded_name=folded(data.username), is_guest=False).first()
    if not other:
        raise Refused("no_such_user")
    members = board.circle.members.all()
    roles = {user: False} if data.hand_over else {}
    for person, organiser in {other: data.on, **roles}.items():
        if organiser != members.filter(user=person, organiser=True).exists():
            members.update_or_create(circle=board.circle, user=person, defaults={"organiser": organiser})
            log(
                board.viewer,
                "organiser_added" if organiser else "organiser_removed",
                name=person.username,
                user=person.pk,
            )
    organisers = list(members.filter(organiser=True).order_by("pk"))
    if not organisers:
        raise Refused("last_organiser")
    organising = {member.user_id for member in organisers}
    for army_state in board.armies.values():
        if army_state.army.kept_for and army_state.army.owner_id not in organising:
            pass_on(board, army_state, organisers)
    # One who neither plays nor organises has left.
    members.filter(organiser=False).exclude(user__in=board.circle.armies.values("owner")).delete()
    claims.follow_proposals(board.id)


def pass_on(board: Board, army_state: ArmyState, organisers: list[Member]) -> None:
    """To one of them, to keep. The links that its last owner knew stop working."""
    players = {one.army.owner_id for one in board.armies.values() if not one.army.kept_for}
    # Whoever keeps an army sees it, so an organiser who does not play comes first.
    heir = min(organisers, key=lambda member: member.user_id in players)
    kept_for = army_state.army.kept_for or "—"
    update(army_state, owner=heir.user, kept_for=kept_for, claim_token=new_token(), share_token=None, shows_team=False)


class NewAward(Value):
    army: UUID
    points: Adjustment
    reason: Reason


@transaction.atomic
def award(user: User, campaign_id: UUID, data: NewAward) -> None:
    board = as_organiser(user, campaign_id)
    army_state = board.army(data.army)
    if not data.points:
        raise Refused("nothing_changes")
    round_ = board.open_round.number if board.open_round else 1
    Award.objects.create(
        campaign=board.campaign, army=army_state.army, round=round_, points=data.points, reason=data.reason
    )
    log(board.viewer, "award", army_state, reason=data.reason, points=data.points)


@transaction.atomic
def end(user: User, campaign_id: UUID, data: Switch) -> None:
    """Switching it off resumes the campaign."""
    board = as_organiser(user, campaign_id, ended_too=True)
    if board.circle.ended == data.on:
        return
    if data.on:
        for battle_state in board.current_battles:
            if battle_state.battle.state == State.STARTED:
                raise Refused("battles_unfinished", name=title_of(battle_state))
    board.circle.ended = data.on
    board.circle.save()
    details = []
    if data.on and board.leading_teams:
        details.append(Change(code="winning_team", values={"names": [team.name for team in board.leading_teams]}))
    names = [army.name for army in board.leaders] or "—"
    log(board.viewer, "ended" if data.on else "resumed", details=details, names=names)
