"""Signing up and in, and tokens."""

import secrets
import unicodedata
from uuid import UUID

import regex
from django.contrib.auth import authenticate, login
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.rules import limits
from armybuilder.rules.names import folded
from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import Failure, not_found, not_signed_in
from armybuilder.web.locks import lock_rows

from . import throttling
from .digests import digest
from .models import Token, User

_NAME = regex.compile(r"[\p{L}\p{M}\p{N} @.+_'’-]+")


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise not_signed_in()
    return request.user


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    throttling.spend(request, throttling.NEW_USERS)
    # A double tap sends the same cookie and form key twice, and so finds the same guest.
    seed = digest(
        request.META.get("CSRF_COOKIE") or secrets.token_hex(),
        request.POST.get("idempotency_key") or secrets.token_hex(),
    )
    # No chosen name has a colon.
    guest, _new = User.objects.get_or_create(username=f"guest:{seed}", defaults={"is_guest": True, "password": "!"})
    login(request, guest)
    return guest


def bad_field(field: str, message: str) -> Failure:
    return Failure(400, "unreadable", message, [{"place": field, "code": "invalid", "message": message}])


def set_password(user: User, password: str, field: str = "password") -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise bad_field(field, " ".join(error.messages)) from None
    user.set_password(password)


def sign_up(request: HttpRequest, name: str, password: str) -> User:
    """A guest is promoted, and so keeps what they built."""
    throttling.spend(request, throttling.NEW_USERS)
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if not _NAME.fullmatch(name) or len(name) > limits.NAME:
        message = _("A name has 1 to {limit} letters, digits, spaces or the signs @ . + - _ and no others.")
        raise bad_field("username", message.format(limit=limits.NAME))
    user = User(username=name)
    set_password(user, password)
    guest = guest_of(request)
    try:
        with transaction.atomic():
            if guest and (promoted := User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first()):
                promoted.username, promoted.password, promoted.is_guest = user.username, user.password, False
                user = promoted
            user.save()
    except IntegrityError:
        raise Refused("name_taken") from None
    return user


def check_password(request: HttpRequest, name: str, password: str) -> User:
    name = folded(" ".join(name.split()))
    throttling.spend(request, throttling.GUESSES_AT_ONE_NAME, name)
    throttling.spend(request, throttling.GUESSES)
    user = authenticate(request, username=name, password=password)
    if not isinstance(user, User):
        message = _("The name or the password is wrong.")
        raise Failure(401, "wrong_password", message, headers={"WWW-Authenticate": "Bearer"})
    throttling.forgive(request, name)
    return user


def issue_token(user: User, name: str) -> tuple[Token, str]:
    """The secret is returned once; only its digest is stored."""
    secret = "sab_" + secrets.token_urlsafe(32)
    return Token.objects.create(user=user, name=name.strip() or "API", digest=digest(secret)), secret


def find_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=digest(secret), user__is_active=True).first()
    # By the day, so that reading through the API is not a write.
    if token and token.last_used != (today := timezone.now().date()):
        Token.objects.filter(pk=token.pk).update(last_used=today)
    return token


def revoke_token(user: User, token_id: UUID) -> None:
    deleted, _rows = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise not_found()


def lock_user(user: User) -> None:
    """Until the transaction ends, for what is limited by account."""
    lock_rows(User.objects.filter(pk=user.pk))
