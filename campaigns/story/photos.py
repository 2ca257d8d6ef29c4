"""Photos of a battle, an army or a campaign: who may add, see and remove one."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.accounts.services import lock_user
from armybuilder.armies import access
from armybuilder.armies.access import Viewer
from armybuilder.armies.in_campaign.chronicle import log
from armybuilder.armies.models import Circle, Member
from armybuilder.pictures import services as pictures
from armybuilder.pictures.models import Picture, Use
from armybuilder.pictures.scaling import Scaled
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Caption, Value
from armybuilder.web.errors import Failure, forbidden, not_found
from battles import battle_states, reports
from battles.models import Battle, State

from ..models import Campaign
from ..services import require_account

PHOTO_USES = (Use.BATTLE, Use.ARMY, Use.CAMPAIGN)


class Album(NamedTuple):
    """The photos of one battle, army or campaign, as one user finds them."""

    use: Use
    subject_id: UUID
    title: str
    circle: Circle | None
    viewer: Viewer
    may_add: bool

    @property
    def url(self) -> str:
        return reverse(f"{self.use}_photos", args=[self.subject_id])

    @property
    def subject(self) -> dict[str, UUID]:
        """As a picture's fields."""
        return {} if self.use == Use.CAMPAIGN else {f"{self.use}_id": self.subject_id}

    @property
    def photos(self) -> QuerySet[Picture]:
        return pictures.listed(use=self.use, circle=self.circle, **self.subject)


def find_album(user: User, use: Use, subject_id: UUID) -> Album:
    """It is seen by those who may see what it is of."""
    if use == Use.BATTLE:
        battle_state, viewer = battle_states.find_battle(user, subject_id)
        title = battle_states.name_of(battle_state)
        may_add = viewer.organiser or bool(battle_state.armies_of(viewer))
        return Album(use, subject_id, title, battle_state.battle.circle, viewer, may_add)
    if use == Use.ARMY:
        army_state, viewer = access.find_army(user, subject_id)
        may_add = viewer.organiser or viewer.owns(army_state)
        return Album(use, subject_id, army_state.name, army_state.army.circle, viewer, may_add)
    circle, viewer = access.as_circle_member(user, subject_id)
    return Album(use, subject_id, circle.name, circle, viewer, may_add=True)


def as_contributor(user: User, use: Use, subject_id: UUID) -> Album:
    album = find_album(user, use, subject_id)
    if not album.may_add:
        raise forbidden(_("Only its players and the organiser add photos here."))
    require_account(user)
    return album


class NewCaption(Value):
    caption: Caption = ""


@transaction.atomic
def add(user: User, use: Use, subject_id: UUID, scaled: Scaled, data: NewCaption) -> Picture:
    if circle := as_contributor(user, use, subject_id).circle:
        access.lock_circle(circle.pk)
    else:
        lock_user(user)
    if use == Use.BATTLE:
        reports.require_published(battle_states.find_battle(user, subject_id, lock=True, ended_too=True)[0])
    album = as_contributor(user, use, subject_id)
    if use != Use.CAMPAIGN and album.photos.count() >= limits.PHOTOS:
        raise Refused("too_many_photos", limit=limits.PHOTOS)
    circle_id = album.circle.pk if album.circle else None
    return pictures.store(circle_id, user, scaled, use, caption=data.caption.strip(), **album.subject)


def album_of(user: User, picture: Picture) -> Album:
    subject_id = picture.battle_id or picture.army_id or picture.circle_id
    assert subject_id
    return find_album(user, Use(picture.use), subject_id)


def _is_unpublished(picture: Picture) -> bool:
    if not picture.battle_id:
        return False
    return Battle.objects.filter(pk=picture.battle_id, state__in=(State.PROPOSED, State.CALLED_OFF)).exists()


def _may_see(user: User, picture: Picture) -> bool:
    """A page has dozens, so a member's right is checked with few queries."""
    if picture.author_id == user.pk:
        return True
    if picture.circle_id and not _is_unpublished(picture):
        return Member.objects.filter(circle=picture.circle_id, user=user).exists()
    try:
        album_of(user, picture)
    except Failure:
        return False
    return True


def find_picture(user: User, picture_id: UUID) -> Picture:
    """Of any use."""
    picture = pictures.listed(pk=picture_id).first()
    if not picture or not _may_see(user, picture):
        raise not_found(_("That picture has been removed, or it is not yours to see."))
    return picture


def find_public_picture(token: str, picture_id: UUID) -> Picture:
    """An own map's is part of the public front. The photos are public only with the story."""
    campaign = Campaign.objects.filter(public_token=token).only("public_story").first()
    picture = pictures.listed(pk=picture_id, circle=campaign.pk).first() if campaign else None
    if not campaign or not picture:
        raise not_found()
    is_told = campaign.public_story and picture.use in PHOTO_USES and not _is_unpublished(picture)
    if picture.use != Use.MAP and not is_told:
        raise not_found()
    return picture


def as_editor(user: User, photo_id: UUID) -> Picture:
    """Its author, an organiser, or the player of the army that it shows."""
    picture = find_picture(user, photo_id)
    if picture.use not in PHOTO_USES:
        raise not_found()
    if picture.author_id != user.pk:
        album = album_of(user, picture)
        if not album.viewer.organiser and not (picture.use == Use.ARMY and album.may_add):
            raise forbidden(_("Only its author and the organiser can change a photo."))
    return picture


def _locked(user: User, photo_id: UUID) -> Picture:
    if circle_id := as_editor(user, photo_id).circle_id:
        access.lock_circle(circle_id)
    return as_editor(user, photo_id)


@transaction.atomic
def change_caption(user: User, photo_id: UUID, data: NewCaption) -> None:
    Picture.objects.filter(pk=_locked(user, photo_id).pk).update(caption=data.caption.strip())


@transaction.atomic
def remove(user: User, photo_id: UUID) -> None:
    picture = _locked(user, photo_id)
    if picture.author_id != user.pk and (viewer := album_of(user, picture).viewer).organiser:
        log(viewer, "photo_removed")
    picture.delete()
