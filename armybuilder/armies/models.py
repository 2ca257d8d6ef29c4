"""Facts only. Totals and legality are computed from them, never stored."""

import json
import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from armybuilder.rules import limits
from armybuilder.wording.events import headline

from .outlooks import Outlook


class RuleSet(models.Model):
    """A changed rule set, as JSON. Never edited: an army under the standard one has none."""

    digest = models.CharField(primary_key=True, max_length=64)
    content = models.TextField()


class Reveal(models.TextChoices):
    START = "start"
    END = "end"
    NEVER = "never"


class Circle(models.Model):
    """The part of a campaign that armies and battles obey. The campaigns app sets it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=limits.NAME)
    rules = models.ForeignKey("RuleVersion", models.SET_NULL, null=True, related_name="+")
    organisers_roll = models.BooleanField(default=False)
    reveal = models.CharField(max_length=8, choices=Reveal, default=Reveal.END)
    ended = models.BooleanField(default=False)
    # The key of the combat system at its referee's table; empty while it uses none.
    system = models.CharField(max_length=32, default="")
    # It stays on while any battle has a scenario, since only then are the armies' bonuses looked up.
    scenarios = models.BooleanField(default=False)
    plans = models.BooleanField(default=False)
    # On from its first reward or gift, since only then are its armies' rewards worked out.
    has_rewards = models.BooleanField(default=False)
    # B6's numbers, where they differ from the house's.
    scouting = models.JSONField(default=dict)
    # New whenever its lock is taken, and so with each change to its battles, rounds, rules or entries.
    # Random, since a count would come round again after a restore.
    stamp = models.UUIDField(default=uuid.uuid4)

    class Meta:
        verbose_name, verbose_name_plural = _("Campaign"), _("Campaigns")

    def __str__(self) -> str:
        return self.name


class RuleVersion(models.Model):
    """Never edited: sealed rosters are read under the version that sealed them."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="rule_versions")
    number = models.PositiveIntegerField()
    ruleset = models.ForeignKey(RuleSet, models.PROTECT, null=True, related_name="+")
    rulings = models.JSONField(default=dict)
    reason = models.TextField(default="")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "number"], name="one_rule_version_per_number")]

    def __str__(self) -> str:
        return str(self.number)


class Member(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    organiser = models.BooleanField(default=False)
    # For an organiser who also plays: each rival army's id, and the last roster of it that they opened.
    opened = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "user"], name="one_membership")]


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
    share_token = models.CharField(max_length=32, null=True, unique=True)

    circle = models.ForeignKey(Circle, models.PROTECT, null=True, related_name="armies")
    joined = models.DateTimeField(null=True)
    dropped_out = models.BooleanField(default=False)
    # Set while an organiser, its owner, keeps it for someone without an account.
    kept_for = models.CharField(max_length=limits.NAME, default="")
    claim_token = models.CharField(max_length=32, null=True, unique=True)
    submitted = models.DateTimeField(null=True)
    returned_with = models.TextField(default="")
    roll_requests = models.JSONField(default=list)
    # The colour and crest that stand in for its clan's, where another army of the campaign had that colour first.
    given_look = models.JSONField(null=True)
    # The campaigns app, which has the teams, stands above this one.
    team_id = models.UUIDField(null=True)
    # W3: its team-mates see its draft, orders and plans.
    shows_team = models.BooleanField(default=False)

    # Set on an organiser's working copy: the revision that it was made from, and the battle if that is sealed.
    corrects = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    corrects_battle = models.PositiveIntegerField(null=True)

    # Prefetched by `storage.load`, for an army in a campaign: those that are not superseded, in order.
    standing_seals: list["Seal"]
    # Set by `outlooks.prefetch`.
    outlook = Outlook()
    # Annotated by `listing.list_armies`.
    head_content: str
    owner_name: str
    last_seal: int | None
    has_open_seal: bool

    class Meta:
        verbose_name, verbose_name_plural = _("Army"), _("Armies")
        indexes = [models.Index(fields=["owner", "shelf", "-updated"])]
        constraints = [
            models.UniqueConstraint(
                fields=["circle", "owner"], condition=models.Q(kept_for=""), name="one_army_per_player"
            )
        ]

    def __str__(self) -> str:
        return str((self.head and json.loads(self.head.content).get("name")) or "—")


class ImportedBattles(models.Model):
    """The earlier battles that an army file brought, as JSON. Never edited, and shared by revisions."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="imported_battles")
    content = models.TextField()


class Revision(models.Model):
    """One state of an army. Every edit appends one, and so do undo and redo."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="revisions", db_index=False)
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

    def __str__(self) -> str:
        return str(self.number)


class Seal(models.Model):
    """A roster as it went into battle. A result or a correction supersedes the row with a new one."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="seals")
    number = models.PositiveIntegerField()
    # The battles app stands above this one. Null for a battle that was fought on paper.
    battle_id = models.UUIDField(null=True)
    revision = models.ForeignKey(Revision, models.RESTRICT, related_name="+")
    rules = models.ForeignKey(RuleVersion, models.PROTECT, related_name="+")
    # As codes and values, so that it reads the same under any later rules and in any language.
    report = models.TextField()
    # W13: what raised its limit for this battle.
    rewards = models.JSONField(default=list)
    # Null until the result is final.
    fallen = models.JSONField(null=True)
    superseded = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name, verbose_name_plural = _("Roster"), _("Sealed rosters")
        constraints = [
            models.UniqueConstraint(
                fields=["army", "number"], condition=models.Q(superseded=False), name="one_seal_per_battle"
            )
        ]

    def __str__(self) -> str:
        return f"{self.army} · {self.number}"


class Event(models.Model):
    """A line of the chronicle, with names as they were. Never edited."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="events")
    code = models.CharField(max_length=32)
    values = models.JSONField(default=dict)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=limits.NAME)
    # An organiser did this to their own army.
    own = models.BooleanField(default=False)
    army = models.ForeignKey(Army, models.SET_NULL, null=True, related_name="events")
    army_name = models.CharField(max_length=limits.NAME, default="")
    # If set, `details` and `reason` are only for those who may see the army's roster of this number.
    roster = models.PositiveIntegerField(null=True)
    # They quote a draft, which revealing the roster does not reveal.
    of_draft = models.BooleanField(default=False)
    # Even the headline is as secret as the roster.
    private = models.BooleanField(default=False)
    details = models.JSONField(default=list)
    reason = models.TextField(default="")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = verbose_name_plural = _("Chronicle")

    def __str__(self) -> str:
        return headline(self.code, self.army_name, self.values)


class Honour(models.Model):
    """The unit or character that a player named for a battle. It has no effect in the rules."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="honours")
    roster = models.PositiveIntegerField()
    # As that roster has it: "unit:5" or "character:akira".
    subject = models.CharField(max_length=2 * limits.NAME)
    name = models.CharField(max_length=2 * limits.NAME)
    # Later rosters may number a unit otherwise.
    unit_key = models.CharField(max_length=limits.NAME, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "roster"], name="one_honour_per_battle")]


class EarlierCareer(models.Model):
    """What a veteran did in an earlier season. Never edited."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="earlier_careers")
    character = models.CharField(max_length=limits.NAME)
    season = models.JSONField()
