import uuid
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from armybuilder.rules import limits
from armybuilder.rules.names import folded


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))


class User(AbstractUser):
    """A visitor becomes a guest on the first write, and signing up promotes that row."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(max_length=limits.NAME, unique=True)
    # Phones capitalise names, and SQLite cannot compare Cyrillic without case.
    folded_name = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    # The miniatures that they own (`armies/miniatures.py`). In this row, the builder gets them with no query.
    collection = models.JSONField(default=dict)

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)


class IdempotencyKey(models.Model):
    """A request that has acted, and its answer. It is written in the action's own transaction."""

    # A digest of the caller and the key.
    id = models.CharField(primary_key=True, max_length=64)
    request_digest = models.CharField(max_length=64)
    # Null where the answer held a secret.
    status = models.PositiveSmallIntegerField(null=True)
    headers = models.JSONField(default=dict)
    body = models.TextField(default="")
    created = models.DateTimeField(auto_now_add=True, db_index=True)


class RateCount(models.Model):
    """Requests so far in one window. It lives in the database so that all processes share it."""

    id = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(db_index=True)
