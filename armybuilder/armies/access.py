"""Who may see and change an army (C11). What a caller may not see is a 404, like what does not exist."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import forbidden, not_found

from . import storage
from .models import Army, Circle, Member, Reveal, Shelf
from .storage import Stored


@dataclass(frozen=True)
class Viewer:
    """Someone looking at a campaign's armies. An ally sees no more than a rival, which he may be next round."""

    user: User | None = None
    member: Member | None = None
    # The army that they play in this campaign.
    own: Stored | None = None

    @property
    def organiser(self) -> bool:
        return bool(self.member and self.member.organiser)

    def owns(self, current: Stored) -> bool:
        return self.user is not None and current.army.owner_id == self.user.pk

    def _opened(self, current: Stored) -> int:
        if self.owns(current) or (self.organiser and not self.own):
            return current.draft.battle
        return int(self.member.opened.get(str(current.army.pk), 0)) if self.member else 0

    def sees_draft(self, current: Stored) -> bool:
        return self.owns(current) or (self.organiser and self._opened(current) >= current.draft.battle)

    def errors_of(self, current: Stored) -> int | None:
        """Organisers see a draft's legality even when they may not see the draft."""
        return len(current.report.errors) if self.organiser or self.owns(current) else None

    def sees_through(self, current: Stored) -> int:
        """The number of the army's last roster that they may see; 0 for none."""
        if self.sees_draft(current):
            return current.draft.battle
        circle = current.army.circle
        locked = self.own is not None and core_is_locked(self.own)
        shown = revealed(current) if circle and self.member and (locked or circle.ended) else 0
        return max(shown, min(self._opened(current), len(current.seals)))


def core_is_locked(current: Stored) -> bool:
    return current.in_battle or current.draft.lock is not None


def revealed(current: Stored) -> int:
    """How many of the army's rosters its campaign's setting reveals."""
    reveal = current.army.circle.reveal if current.army.circle else Reveal.NEVER
    return len(current.seals) if reveal == Reveal.START else len(current.draft.battles) if reveal == Reveal.END else 0


def plays(user: User | None, current: Stored) -> bool:
    return user is not None and current.army.owner_id == user.pk and not current.army.kept_for


def viewer_in(user: User, circle_id: UUID) -> Viewer:
    member = Member.objects.filter(circle=circle_id, user=user).first()
    if not member:
        raise not_found()
    own = storage.load(Army.objects.filter(circle=circle_id, owner=user, kept_for=""))
    return Viewer(user, member, own[0] if own else None)


def lock_circle(circle_id: UUID) -> Circle:
    """Whatever changes more than one army, or a battle, takes this lock first."""
    circle = Circle.objects.select_for_update(no_key=True).filter(pk=circle_id).first()
    if not circle:
        raise not_found()
    return circle


def require_running(circle: Circle | None) -> None:
    if circle and circle.ended:
        raise Refused("campaign_ended")


def my_armies(user: User, shelf: str, search: str) -> QuerySet[Army]:
    armies = Army.objects.filter(owner=user, shelf=shelf)
    # More words than this narrow nothing, and would only deepen the query.
    for word in storage.searchable(search).split()[:10]:
        armies = armies.filter(search_text__contains=word[:200])
    return armies.order_by("-updated", "id")


def find_army(user: User, army_id: UUID, *, lock: bool = False, deleted_too: bool = False) -> tuple[Stored, Viewer]:
    """An army of the user's own, or of a campaign they are in. The viewer says how much of it they may see."""
    circles = Member.objects.filter(user=user).values("circle")
    armies = Army.objects.filter(Q(owner=user) | Q(circle__in=circles), pk=army_id)
    armies = armies if deleted_too else armies.exclude(shelf=Shelf.DELETED)
    found = storage.lock(armies) if lock else storage.load(armies)
    if not found:
        raise not_found()
    [current] = found
    if not current.army.circle_id:
        return current, Viewer(user)
    if plays(user, current):
        return current, Viewer(user, Member.objects.get(circle=current.army.circle_id, user=user), current)
    return current, viewer_in(user, current.army.circle_id)


def as_reader(user: User, army_id: UUID, *, lock: bool = False, deleted_too: bool = False) -> tuple[Stored, Viewer]:
    current, viewer = find_army(user, army_id, lock=lock, deleted_too=deleted_too)
    if not viewer.sees_draft(current):
        raise not_found()
    return current, viewer


def read_army(user: User, army_id: UUID, deleted_too: bool = False) -> Stored:
    return as_reader(user, army_id, deleted_too=deleted_too)[0]


def as_owner(user: User, army_id: UUID, *, lock: bool = True, deleted_too: bool = False) -> tuple[Stored, Viewer]:
    current, viewer = as_reader(user, army_id, lock=lock, deleted_too=deleted_too)
    if not viewer.owns(current):
        raise forbidden(_("Only its player changes an army. An organiser makes a correction, with a reason."))
    return current, viewer


def as_owner_or_organiser(user: User, army_id: UUID, *, lock: bool = True) -> tuple[Stored, Viewer]:
    current, viewer = find_army(user, army_id, lock=lock)
    if not (viewer.owns(current) or viewer.organiser):
        raise not_found()
    if not current.army.circle:
        raise Refused("not_in_a_campaign")
    return current, viewer


def as_organiser(user: User, army_id: UUID, *, lock: bool = True, sight: bool = False) -> tuple[Stored, Viewer]:
    """`sight` is for what would show them the roster."""
    current, viewer = as_owner_or_organiser(user, army_id, lock=lock)
    if not viewer.organiser:
        raise forbidden()
    if sight:
        require_sight(viewer, current)
    return current, viewer


def require_sight(viewer: Viewer, current: Stored, number: int | None = None) -> None:
    if not (viewer.sees_through(current) >= number if number else viewer.sees_draft(current)):
        message = _("You also play, so open the roster of {name} first. The chronicle will say that you did.")
        raise forbidden(message.format(name=current.name))


def require_open(current: Stored) -> None:
    """Whether the army can be changed now."""
    require_running(current.army.circle)
    if current.in_battle:
        raise Refused("army_in_battle", name=current.name)
    if current.army.dropped_out:
        raise Refused("army_dropped_out", name=current.name)


def is_open(current: Stored) -> bool:
    try:
        require_open(current)
    except Refused:
        return False
    return True


def shared_army(token: str) -> Stored:
    found = storage.load(Army.objects.filter(share_token=token).exclude(shelf=Shelf.DELETED))
    if not found:
        raise not_found()
    return found[0]
