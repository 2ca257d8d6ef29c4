"""C2 and C3: how an army comes into a campaign, and leaves it."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts.models import User
from armybuilder.armies import access, services, storage
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Army, Shelf
from armybuilder.armies.saving import CHANCE, tell_apart
from armybuilder.armies.storage import ArmyState, append, update
from armybuilder.pictures.models import Picture
from armybuilder.rules import limits
from armybuilder.rules.army import Army as ArmyFile
from armybuilder.rules.commitments import for_joining
from armybuilder.rules.draft import draft_of
from armybuilder.rules.names import first_free, folded
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.rules.references import check_army
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Name, Several, Value
from armybuilder.rules.veterans import require_affordable, with_veterans
from armybuilder.web.errors import not_found
from armybuilder.wording.faults import unreadable_message
from armybuilder.wording.terms import army_name
from battles.models import Battle, Side

from .board import Board, as_member, as_organiser, read_board
from .models import Award, Bye, Campaign, Cession, DealtProvince, Gift, Orders
from .rounds import leave_out_drop_outs
from .seasons import veterans
from .services import pass_on, require_account
from .war import claims

_RECORD = (Side, Bye, Award, DealtProvince, Cession)


def invited_to(token: str) -> tuple[UUID, UUID | None]:
    """The campaign that a link leads to and, if it hands over a kept army, that army."""
    if campaign := Campaign.objects.filter(invite_token=token).first():
        return campaign.pk, None
    if (army := Army.objects.filter(claim_token=token).first()) and army.circle_id:
        return army.circle_id, army.pk
    raise not_found(_("This invitation is not valid any more. Ask the organiser for a new link."))


def _move_photos(army_state: ArmyState) -> None:
    Picture.objects.filter(army=army_state.army).update(circle=army_state.army.circle_id)


def _enter(board: Board, army_state: ArmyState, file: ArmyFile, kept_for: str = "") -> ArmyState:
    """Puts a practice army in the campaign, as the file has it. Earlier battles become its seals."""
    if army_state.army.circle_id:
        raise Refused("army_in_campaign")
    if len(board.armies) >= limits.ARMIES_PER_CAMPAIGN:
        raise Refused("campaign_full", limit=limits.ARMIES_PER_CAMPAIGN)
    file = file.but(ruleset=board.rules.ruleset, rulings=board.rules.rulings)
    taken = {folded(other.name) for other in board.armies.values()}
    if folded(army_name(file)) in taken:
        # Two players of one clan start with the same name, and pairings must tell them apart.
        file = file.but(name=first_free((), army_name(file), taken, limits.NAME))
    try:
        check_army(file)
    except Unreadable as error:
        raise Refused("army_does_not_fit", cause=unreadable_message(error)) from None
    claim = services.new_token() if kept_for else None
    update(army_state, circle=board.circle, joined=timezone.now(), kept_for=kept_for, claim_token=claim)
    update(army_state, shelf=Shelf.ACTIVE, corrects=None, corrects_battle=None)
    _move_photos(army_state)
    keys = army_state.draft.units
    tell_apart(army_state, file, board.armies.values())
    for number, battle in enumerate(file.battles, 1):
        army_state = append(army_state.army, army_state, draft_of(file.before_battle(number), CHANCE))
        seals.seal(army_state, None, battle.fallen)
    return append(army_state.army, army_state, draft_of(file.but(rewards=()), CHANCE, keys))


def _own_or_new(user: User, board: Board, army_id: UUID | None, clan: str | None) -> ArmyState:
    if army_id:
        return access.as_owner(user, army_id)[0]
    if clan:
        return services.start(user, clan, ruleset=board.rules.ruleset)
    raise Unreadable(Fault(place="army", code="missing"))


def _log_what_was_seen(board: Board, viewer: Viewer, army_state: ArmyState) -> None:
    """C11: an organiser with no army sees every draft, so the others are told when such a one takes an army."""
    assert viewer.user
    has_rivals = any(army_id != army_state.id for army_id in board.armies)
    stepped_down = board.circle.events.filter(code="organiser_removed", values__user=viewer.user.pk)
    if has_rivals and (viewer.organiser or stepped_down.exists()):
        log(viewer, "plays_having_seen", army_state)


class NewEntry(Value):
    invite: Key | None = Field(None, description="A member needs none.")
    army: UUID | None = Field(None, description="A practice army of yours. Its rolls and history are dropped.")
    clan: Key | None = Field(None, description="Or start a new army.")
    veterans: Several[Key] = Field((), description="Or start one with these survivors of your last season's army.")


def _enter_with_veterans(user: User, board: Board, character_ids: Collection[str]) -> ArmyState:
    old = veterans.last_seasons_army(board, user)
    if not old:
        raise Refused("no_veterans")
    fresh = services.start(user, old.draft.clan, ruleset=board.rules.ruleset)
    army_state = _enter(board, fresh, with_veterans(old.draft.as_file(), fresh.draft, character_ids))
    require_affordable(storage.reload(army_state).draft)
    veterans.copy_careers(old, army_state, character_ids)
    return army_state


def _take_invitation(board: Board, user: User, army_state: ArmyState) -> None:
    """It may name the team that they played for."""
    if applicant := board.campaign.applicants.filter(user=user).first():
        update(army_state, team_id=army_state.army.team_id or applicant.team_id)
        applicant.delete()


@transaction.atomic
def join(user: User, campaign_id: UUID, data: NewEntry) -> ArmyState:
    """Joins, takes over a kept army, or resumes the army that dropped out."""
    board = read_board(campaign_id, user, lock=True)
    kept_id = None
    if data.invite:
        invited, kept_id = invited_to(data.invite)
        if invited != campaign_id:
            raise not_found()
    elif not board.member:
        raise not_found()
    require_account(user)
    access.require_running(board.circle)
    if own := board.viewer.own:
        if kept_id or data.army not in (None, own.id):
            raise Refused("already_playing", name=own.name)
        _set_dropped_out(board.viewer, own, False)
        return own
    member = board.member or board.circle.members.create(user=user)
    if kept_id:
        army_state = board.army(kept_id)
        update(army_state, owner=user, kept_for="", claim_token=None, share_token=None, shows_team=False)
        code = "claimed"
    elif data.veterans:
        army_state = _enter_with_veterans(user, board, data.veterans)
        code = "adopted_veterans"
    else:
        army_state = _own_or_new(user, board, data.army, data.clan)
        army_state = _enter(board, army_state, for_joining(army_state.draft))
        code = "joined"
    _take_invitation(board, user, army_state)
    log(Viewer(user, member), code, army_state)
    _log_what_was_seen(board, Viewer(user, member), army_state)
    claims.follow_proposals(board.id)
    return army_state


class KeptArmy(Value):
    """Give a `clan` to start a new army, or adopt an `army` of yours or a `file` with its rolls and battles."""

    player: Name = Field("", description="Who it is kept for. Empty makes it the organiser's own.")
    clan: Key | None = None
    army: UUID | None = None
    file: ArmyFile | None = None


@transaction.atomic
def keep(user: User, campaign_id: UUID, data: KeptArmy) -> ArmyState:
    board = as_organiser(user, campaign_id)
    player = data.player.strip()
    if not player and board.viewer.own:
        raise Refused("already_playing", name=board.viewer.own.name)
    if data.file:
        # Read under the campaign's rules, which may know troops that the standard ones do not.
        army_state = services.start(user, board.rules.clan, ruleset=board.rules.ruleset)
    else:
        army_state = _own_or_new(user, board, data.army, data.clan)
    army_state = _enter(board, army_state, data.file or army_state.draft, player)
    if data.file or data.army:
        code = "adopted"
    elif player:
        code = "kept"
    else:
        code = "joined"
    log(board.viewer, code, army_state, name=player)
    if not player:
        _log_what_was_seen(board, board.viewer, army_state)
        claims.follow_proposals(board.id)
    return army_state


@transaction.atomic
def switch_hand_over(user: User, army_id: UUID, data: services.Switch) -> None:
    """Revokes the link that hands a kept army over, or makes a new one. Only its keeper is shown it."""
    army_state, _viewer = access.as_organiser(user, army_id)
    if not army_state.army.kept_for:
        raise Refused("not_kept", name=army_state.name)
    update(army_state, claim_token=services.switched_token(army_state.army.claim_token, data))


def _set_dropped_out(viewer: Viewer, army_state: ArmyState, out: bool) -> None:
    if army_state.army.dropped_out != out:
        update(army_state, dropped_out=out, submitted=None)
        log(viewer, "dropped_out" if out else "rejoined", army_state)


def is_bound(army_state: ArmyState) -> bool:
    """After its first roll, or once the campaign's record names it, an army can only drop out."""
    in_record = any(model.objects.filter(army=army_state.army).exists() for model in _RECORD)
    return in_record or bool(army_state.seals) or any(character.rolled for character in army_state.draft.characters)


def _locked(user: User, army_id: UUID) -> tuple[Board, ArmyState]:
    found, _viewer = access.as_owner_or_organiser(user, army_id, lock=False)
    assert found.army.circle_id
    board = as_member(user, found.army.circle_id, lock=True)
    access.require_running(board.circle)
    army_state = board.army(army_id)
    if not (board.viewer.owns(army_state) or board.viewer.organiser):
        raise not_found()
    return board, army_state


@transaction.atomic
def leave(user: User, army_id: UUID) -> tuple[Board, ArmyState]:
    """By its player, or by the organiser."""
    board, army_state = _locked(user, army_id)
    if is_bound(army_state):
        _set_dropped_out(board.viewer, army_state, True)
        leave_out_drop_outs(board)
        return board, army_state
    log(board.viewer, "left", army_state)
    organisers = {member.user_id for member in board.members if member.organiser}
    if army_state.army.owner_id in organisers and not army_state.army.kept_for:
        log(board.viewer, "sees_all_now", army_state)
    update(army_state, circle=None, joined=None, submitted=None, returned_with="", roll_requests=[])
    update(army_state, kept_for="", claim_token=None, given_look=None, team_id=None, shows_team=False)
    _move_photos(army_state)
    Orders.objects.filter(army=army_state.army).delete()
    Gift.objects.filter(army=army_state.army).delete()
    append(army_state.army, army_state, army_state.draft.but(waivers=()))
    board.circle.members.filter(user=army_state.army.owner, organiser=False).delete()
    return board, army_state


@transaction.atomic
def resume(user: User, army_id: UUID) -> None:
    board, army_state = _locked(user, army_id)
    _set_dropped_out(board.viewer, army_state, False)


def depart(user: User, campaign_id: UUID) -> None:
    """For an account that is being deleted. Its armies pass to an organiser; a campaign that nobody else is in goes."""
    board = as_member(user, campaign_id, lock=True)
    others = [member for member in board.members if member != board.member]
    if not others:
        board.campaign.awards.all().delete()
        board.campaign.rounds.all().delete()
        Battle.objects.filter(circle=board.circle).delete()
        board.circle.armies.all().delete()
        board.circle.delete()
        return
    heirs = [member for member in others if member.organiser]
    if not heirs:
        raise Refused("hand_over_first", name=board.circle.name)
    for army_state in filter(board.viewer.owns, board.armies.values()):
        pass_on(board, army_state, heirs)
        log(board.viewer, "passed_on", army_state)
