"""Who may sign up, and what a guest brings along on signing in."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.accounts.models import User
from armybuilder.accounts.services import guest_of
from armybuilder.armies import miniatures
from armybuilder.armies.models import Army
from armybuilder.web.errors import Failure
from battles.models import Encounter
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


def let_in(request: HttpRequest, user: User) -> None:
    """A guest keeps what they made, even past the account's limits: nothing is lost."""
    if guest := guest_of(request):
        for model in (Army, Encounter):
            model.objects.filter(owner=guest).update(owner=user)
        miniatures.hand_over(guest, user)
    login(request, user)
    if guest:
        # For the changes that still wait on the device.
        request.session["former_guest"] = str(guest.pk)
