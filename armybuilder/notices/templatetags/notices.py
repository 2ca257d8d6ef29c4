"""For the pages of the apps below this one."""

from uuid import UUID

from django import template

from armybuilder.accounts.models import User

from .. import inbox, offers
from ..models import Channel

register = template.Library()


@register.filter
def unread_notices(user: object) -> int:
    """A guest is in no campaign."""
    if isinstance(user, User) and not user.is_guest:
        return inbox.count_unread(user)
    return 0


@register.filter
def can_have_channels(campaign_id: UUID) -> bool:
    return bool(offers.campaign_kinds()) or Channel.objects.filter(circle=campaign_id).exists()


@register.filter
def could_get_notices_sent(user: User) -> bool:
    """The site offers a way, and none of theirs works."""
    return bool(offers.own_kinds()) and not Channel.objects.filter(user=user, state=Channel.State.ON).exists()
