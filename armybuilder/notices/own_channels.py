"""One person's channels: e-mail, with its mailed links, and Telegram."""

from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.accounts import throttling
from armybuilder.accounts.models import User
from armybuilder.accounts.services import bad_field, lock_user, user_of
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Caption, Key, Value
from campaigns.services import require_account

from .channels import Kind, Locale, State, in_use, new_channel, unconfirmed
from .delivery.message import Line, Message
from .delivery.tasks import CONFIRMATION, send
from .models import Channel


def of_user(user: User) -> QuerySet[Channel]:
    return in_use().filter(user=user).order_by("kind")


class NewOwnChannel(Locale):
    kind: Literal["email", "telegram"]
    email: Annotated[Caption, Field(description="It gets a link that confirms it.")] = ""


def _ask_to_confirm(request: HttpRequest, channel: Channel) -> None:
    throttling.spend(request, throttling.MAILS)
    throttling.spend(request, throttling.MAILS_TO_ONE_NAME, channel.address.lower())
    with translation.override(channel.language):
        text = _("To get the notices of {name} here, open this link within three days. If you did not ask, do nothing.")
        link = channel.url_of(reverse("confirm_email", args=[channel.token]))
        lines = [Line(text=text.format(name=user_of(request).username), url=link)]
        send(channel, Message(type=CONFIRMATION, title=_("Confirm your address for Sengoku Army Builder"), lines=lines))


@transaction.atomic
def add_own(request: HttpRequest, data: NewOwnChannel) -> Channel:
    """It takes the place of their earlier one of that kind, unless that is the same and works."""
    user = user_of(request)
    require_account(user)
    lock_user(user)
    channel = new_channel(request, data.kind, data)
    if channel.kind == Kind.EMAIL:
        channel.address = channel.name = data.email.strip()
        try:
            validate_email(channel.address)
        except ValidationError as error:
            raise bad_field("email", " ".join(error.messages)) from None
    earlier = of_user(user).filter(kind=data.kind).first()
    if earlier and channel.kind == Kind.TELEGRAM and earlier.state != State.OFF:
        return earlier
    if earlier and earlier.address == channel.address and earlier.state == State.ON:
        return earlier
    if earlier and earlier.address == channel.address:
        # Either of the two mails will do.
        channel.token = earlier.token
    Channel.objects.filter(user=user, kind=data.kind).delete()
    channel.user = user
    channel.save()
    if channel.kind == Kind.EMAIL:
        _ask_to_confirm(request, channel)
    return channel


class MailedToken(Value):
    token: Key = Field(description="The last part of the mailed link.")


def find_mailed(token: str) -> Channel | None:
    return in_use().filter(kind=Kind.EMAIL, token=token).first()


def confirm(data: MailedToken) -> None:
    if not find_mailed(data.token):
        raise Refused("link_used")
    unconfirmed(Kind.EMAIL, data.token).update(state=State.ON, failures=0, paused_until=None)


def unsubscribe(data: MailedToken) -> None:
    """A second time is no error."""
    Channel.objects.filter(kind=Kind.EMAIL, token=data.token).delete()
