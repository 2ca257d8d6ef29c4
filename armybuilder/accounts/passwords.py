"""Changing a password, and setting a forgotten one by a one-time link."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import Field

from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.rules.values import Key, Notes, Value
from armybuilder.web.errors import Failure

from . import services, throttling
from .models import User


class Confirmed(Value):
    password: Notes = Field(description="The present one.")


def confirm(request: HttpRequest, data: Confirmed) -> User:
    """A phone left signed in must not be enough to take the account."""
    try:
        return services.check_password(request, services.user_of(request).username, data.password)
    except Failure as failure:
        raise (
            services.bad_field("password", _("The password is wrong.")) if failure.status == 401 else failure
        ) from None


class NewPassword(Confirmed):
    new_password: Notes


def change(request: HttpRequest, data: NewPassword) -> User:
    """It signs every browser out. Tokens stay until they are revoked."""
    user = confirm(request, data)
    services.set_password(user, data.new_password, "new_password")
    user.save(update_fields=["password"])
    return user


class NewEmail(Confirmed):
    email: Notes = Field(description="Only for a forgotten password. Empty removes it.")


def set_email(request: HttpRequest, data: NewEmail) -> None:
    user = confirm(request, data)
    try:
        user.email = User._meta.get_field("email").clean(data.email.strip(), user)
    except ValidationError as error:
        raise services.bad_field("email", " ".join(error.messages)) from None
    user.save(update_fields=["email"])


def reset_path(user: User) -> str:
    """It works for three days, and until the password changes."""
    return reverse("reset_password", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def user_for(token: str) -> User:
    number, _dash, proof = token.partition("-")
    user = (
        User.objects.filter(pk=number, is_active=True).first()
        if number.isascii() and number.isdecimal() and len(number) < 18
        else None
    )
    if not user or not default_token_generator.check_token(user, proof):
        raise Refused("link_used")
    return user


class Reset(Value):
    token: Key = Field(description="The last part of the link.")
    new_password: Notes


def reset(data: Reset) -> User:
    """Whoever had the old password loses their tokens too."""
    user = user_for(data.token)
    old = user.password
    services.set_password(user, data.new_password, "new_password")
    with transaction.atomic():
        if not User.objects.filter(pk=user.pk, password=old).update(password=user.password):
            raise Refused("link_used")
        user.tokens.all().delete()
    return user


class Forgotten(Value):
    username: Key


def mail_a_link(request: HttpRequest, data: Forgotten) -> None:
    """The answer is the same whether or not a mail went out."""
    if not settings.SENDS_MAIL:
        raise Refused("no_mail")
    name = folded(data.username)
    throttling.spend(request, throttling.MAILS)
    throttling.spend(request, throttling.MAILS_TO_ONE_NAME, name)
    for user in User.objects.filter(folded_name=name, is_active=True).exclude(email=""):
        text = _(
            "To set a new password for {name}, open this link within three days. If you did not ask for it, do nothing."
        )
        body = f"{text.format(name=user.username)}\n\n{settings.SITE_URL}{reset_path(user)}\n"
        try:
            send_mail(_("A new password for Sengoku Army Builder"), body, None, [user.email])
        except (OSError, ValueError) as error:
            logging.getLogger(__name__).error("No mail could be sent; check ARMYBUILDER_MAIL: %s", error)
