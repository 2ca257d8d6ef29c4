"""Facts only. Totals and legality are computed from them, never stored."""

import uuid

from django.conf import settings
from django.db import models


class RuleSet(models.Model):
    """A changed rule set, as JSON. Never edited: an army under the standard one has none."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.TextField()


class Shelf(models.TextChoices):
    ACTIVE = "active"
    ARCHIVED = "archived"
    DELETED = "deleted"


class Army(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    head = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    shelf = models.CharField(max_length=8, choices=Shelf, default=Shelf.ACTIVE)
    # An index of the head's names, folded in Python because SQLite does not fold Cyrillic.
    search_text = models.TextField(default="")
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "shelf", "-updated"])]


class ImportedBattles(models.Model):
    """The earlier battles that an army file brought, as JSON. Never edited, and shared by revisions."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    content = models.TextField()


class Revision(models.Model):
    """One state of an army. Every edit appends one, and so do undo and redo."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    # Text, not a JSON column: pydantic parses it directly, and jsonb would reorder its keys.
    content = models.TextField()
    battles = models.ForeignKey(ImportedBattles, models.RESTRICT, null=True, related_name="+")
    ruleset = models.ForeignKey(RuleSet, models.PROTECT, null=True, related_name="+")
    # The numbers of the revisions that undo and redo lead to.
    undo_to = models.PositiveIntegerField(null=True)
    redo_to = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "number"], name="one_revision_per_number")]
