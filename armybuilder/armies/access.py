"""Who may see and change an army (C11). What a caller may not see is a 404, like what does not exist."""

from dataclasses import dataclass
from uuid import UUID, uuid4

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import forbidden, not_found

from . import storage
from .models import Army, Circle, Member, Reveal, Shelf
from .storage import ArmyState


@dataclass(frozen=True)
class Viewer:
    """Someone looking at a campaign's armies. An ally sees no more than a rival, which he may be next round."""

    user: User | None = None
    member: Member | None = None
    # The army that they play in this campaign.
    own: ArmyState | None = None

    @property
    def organiser(self) -> bool:
        return bool(self.member and self.member.organiser)

    def require_organiser(self) -> None:
        """The one check of this right. A service makes it on a viewer that it has read under its lock."""
        if not self.organiser:
            raise forbidden()

    def owns(self, army_state: ArmyState) -> bool:
        return self.user is not None and army_state.army.owner_id == self.user.pk

    def _opened(self, army_state: ArmyState) -> int:
        if self.owns(army_state) or (self.organiser and not self.own):
            return army_state.battle
        return int(self.member.opened.get(str(army_state.id), 0)) if self.member else 0

    def sees_draft(self, army_state: ArmyState) -> bool:
        return self.owns(army_state) or (self.organiser and self._opened(army_state) >= army_state.battle)

    def is_shown(self, army_state: ArmyState) -> bool:
        """W3: as a team-mate, they are shown its rosters, orders and plans."""
        army = army_state.army
        if not (self.own and army.shows_team and army.team_id):
            return False
        return army.team_id == self.own.army.team_id and self.own.id not in army.outlook.opponents

    def sees_notes(self, army_state: ArmyState) -> bool:
        """C11: a revealed roster's notes stay as secret as a draft."""
        return self.sees_draft(army_state)

    def errors_of(self, army_state: ArmyState) -> int | None:
        """Organisers see a draft's legality even when they may not see the draft."""
        return army_state.verdict.errors if self.organiser or self.owns(army_state) else None

    def sees_through(self, army_state: ArmyState) -> int:
        """The number of the army's last roster that they may see; 0 for none."""
        if self.sees_draft(army_state) or self.is_shown(army_state):
            return army_state.battle
        circle = army_state.army.circle
        locked = self.own is not None and core_is_locked(self.own)
        shown = revealed(army_state) if circle and self.member and (locked or circle.ended) else 0
        return max(shown, min(self._opened(army_state), army_state.sealed))


@dataclass(frozen=True)
class EveryMember(Viewer):
    """Sees only what all members may see, for posts and printouts that go round the club."""

    # One player whose Core is not locked yet keeps every roster out of them.
    reveals: bool = False

    def sees_through(self, army_state: ArmyState) -> int:
        return revealed(army_state) if self.reveals else 0


def core_is_locked(army_state: ArmyState) -> bool:
    return army_state.in_battle or army_state.heading.corrections.is_locked_for(army_state.battle)


def revealed(army_state: ArmyState) -> int:
    """How many of the army's rosters its campaign's setting reveals."""
    circle = army_state.army.circle
    if not circle or circle.reveal == Reveal.NEVER:
        return 0
    if circle.reveal == Reveal.START:
        return army_state.sealed
    return army_state.battle - 1


def plays(user: User | None, army_state: ArmyState) -> bool:
    return user is not None and army_state.army.owner_id == user.pk and not army_state.army.kept_for


def viewer_in(user: User, circle_id: UUID) -> Viewer:
    member = Member.objects.filter(circle=circle_id, user=user).first()
    if not member:
        raise not_found()
    own = storage.load(Army.objects.filter(circle=circle_id, owner=user, kept_for=""))
    return Viewer(user, member, own[0] if own else None)


def lock_circle(circle_id: UUID) -> Circle:
    """Whatever changes more than one army, or a battle, takes this lock first."""
    # The update takes the row's lock.
    if not Circle.objects.filter(pk=circle_id).update(stamp=uuid4()):
        raise not_found()
    return Circle.objects.get(pk=circle_id)


def as_circle_member(user: User, circle_id: UUID, lock: bool = False) -> tuple[Circle, Viewer]:
    circle = lock_circle(circle_id) if lock else Circle.objects.filter(pk=circle_id).first()
    if not circle:
        raise not_found()
    return circle, viewer_in(user, circle_id)


def as_circle_organiser(user: User, circle_id: UUID, lock: bool = True) -> tuple[Circle, Viewer]:
    circle, viewer = as_circle_member(user, circle_id, lock)
    viewer.require_organiser()
    if lock:
        require_running(circle)
    return circle, viewer


def require_running(circle: Circle | None) -> None:
    if circle and circle.ended:
        raise Refused("campaign_ended")


def my_armies(user: User, shelf: str, search: str) -> QuerySet[Army]:
    armies = Army.objects.filter(owner=user, shelf=shelf)
    # More words than this narrow nothing, and would only deepen the query.
    for word in storage.searchable(search).split()[:10]:
        armies = armies.filter(search_text__contains=word[:200])
    return armies.order_by("-updated", "id")


def find_army(user: User, army_id: UUID, *, lock: bool = False, deleted_too: bool = False) -> tuple[ArmyState, Viewer]:
    """An army of the user's own, or of a campaign they are in. The viewer says how much of it they may see."""
    # The rights are checked on the row. As conditions of the query, they would make it half as slow again to build.
    armies = Army.objects.filter(pk=army_id)
    found = storage.lock(armies) if lock else storage.load(armies)
    if not found or (found[0].army.shelf == Shelf.DELETED and not deleted_too):
        raise not_found()
    [army_state] = found
    if not army_state.army.circle_id:
        if army_state.army.owner_id != user.pk:
            raise not_found()
        return army_state, Viewer(user)
    if plays(user, army_state):
        return army_state, Viewer(user, Member.objects.get(circle=army_state.army.circle_id, user=user), army_state)
    return army_state, viewer_in(user, army_state.army.circle_id)


def as_reader(user: User, army_id: UUID, *, lock: bool = False, deleted_too: bool = False) -> tuple[ArmyState, Viewer]:
    army_state, viewer = find_army(user, army_id, lock=lock, deleted_too=deleted_too)
    if not viewer.sees_draft(army_state):
        raise not_found()
    return army_state, viewer


def read_army(user: User, army_id: UUID, deleted_too: bool = False) -> ArmyState:
    return as_reader(user, army_id, deleted_too=deleted_too)[0]


def as_owner(user: User, army_id: UUID, *, lock: bool = True, deleted_too: bool = False) -> tuple[ArmyState, Viewer]:
    army_state, viewer = as_reader(user, army_id, lock=lock, deleted_too=deleted_too)
    if not viewer.owns(army_state):
        raise forbidden(_("Only its player changes an army. An organiser makes a correction, with a reason."))
    return army_state, viewer


def as_owner_or_organiser(user: User, army_id: UUID, *, lock: bool = True) -> tuple[ArmyState, Viewer]:
    army_state, viewer = find_army(user, army_id, lock=lock)
    if not (viewer.owns(army_state) or viewer.organiser):
        raise not_found()
    if not army_state.army.circle:
        raise Refused("not_in_a_campaign")
    return army_state, viewer


def as_organiser(user: User, army_id: UUID, *, lock: bool = True, sight: bool = False) -> tuple[ArmyState, Viewer]:
    """`sight` is for what would show them the roster."""
    army_state, viewer = as_owner_or_organiser(user, army_id, lock=lock)
    viewer.require_organiser()
    if sight:
        require_sight(viewer, army_state)
    return army_state, viewer


def require_sight(viewer: Viewer, army_state: ArmyState, number: int | None = None) -> None:
    if not (viewer.sees_through(army_state) >= number if number else viewer.sees_draft(army_state)):
        message = _("You also play, so open the roster of {name} first. The chronicle will say that you did.")
        raise forbidden(message.format(name=army_state.name))


def require_open(army_state: ArmyState) -> None:
    """Whether the army can be changed now."""
    require_running(army_state.army.circle)
    if army_state.in_battle:
        raise Refused("army_in_battle", name=army_state.name)
    if army_state.army.dropped_out:
        raise Refused("army_dropped_out", name=army_state.name)


def is_open(army_state: ArmyState) -> bool:
    try:
        require_open(army_state)
    except Refused:
        return False
    return True


def shared_army(token: str) -> ArmyState:
    found = storage.load(Army.objects.filter(share_token=token).exclude(shelf=Shelf.DELETED))
    if not found:
        raise not_found()
    return found[0]
