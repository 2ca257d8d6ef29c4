"""A calendar's private address."""

from armybuilder.accounts.models import User
from armybuilder.armies.services import new_token
from armybuilder.web.errors import not_found
from armybuilder.wording.terms import language

from ..models import CalendarLink
from ..services import require_account


def token_of(user: User) -> str | None:
    return CalendarLink.objects.filter(user=user).values_list("token", flat=True).first()


def renew(user: User) -> str:
    """Any earlier address stops working."""
    require_account(user)
    link, _new = CalendarLink.objects.update_or_create(
        user=user, defaults={"token": new_token(), "language": language()}
    )
    return link.token


def revoke(user: User) -> None:
    CalendarLink.objects.filter(user=user).delete()


def find_link(token: str) -> CalendarLink:
    link = CalendarLink.objects.filter(token=token, user__is_active=True).select_related("user").first()
    if not link:
        raise not_found()
    return link
