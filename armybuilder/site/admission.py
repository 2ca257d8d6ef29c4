"""Who may sign up."""

from django.conf import settings
from django.utils.translation import gettext as _

from armybuilder.web.errors import Failure
from campaigns.entries import invited_to


def may_sign_up(invite: str) -> bool:
    """On a closed site it takes a campaign's invitation, or the link that hands over a kept army."""
    try:
        return settings.OPEN_SIGN_UP or bool(invited_to(invite))
    except Failure:
        return False


def require_admission(invite: str) -> None:
    if not may_sign_up(invite):
        message = _("Signing up here is by invitation. Open the link that your campaign’s organiser gave you.")
        raise Failure(403, "sign_up_closed", message)
