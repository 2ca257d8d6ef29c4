import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.models import Army, Circle
from armybuilder.rules import limits


class State(models.TextChoices):
    # In a round that is not published yet, and so for the organisers' eyes only.
    PROPOSED = "proposed"
    PLANNED = "planned"
    STARTED = "started"
    FINISHED = "finished"
    CALLED_OFF = "called_off"


class Battle(models.Model):
    """Without a circle it is a friendly battle."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    round = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=limits.NAME, default="")
    place = models.CharField(max_length=limits.NAME, default="")
    date = models.DateField(null=True)
    report = models.TextField(default="")
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    forfeit = models.BooleanField(default=False)
    # A friendly battle's link, until someone takes it up.
    challenge_token = models.CharField(max_length=32, null=True, unique=True)
    result = models.ForeignKey("Result", models.SET_NULL, null=True, related_name="+")
    started = models.DateTimeField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    # Prefetched by `battle_states.load`, oldest first. Claims are read only while the battle is being fought.
    ordered_sides: list["Side"]
    claims: list["Result"]

    class Meta:
        verbose_name, verbose_name_plural = _("Battle"), _("Battles")

    def __str__(self) -> str:
        return self.name or str(_("Battle"))

    @property
    def has_started(self) -> bool:
        return self.state in (State.STARTED, State.FINISHED)

    @property
    def double_forfeit(self) -> bool:
        return self.forfeit and self.result is not None and self.result.winner is None


class Side(models.Model):
    """One army's place in a battle."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    army = models.ForeignKey(Army, models.PROTECT, related_name="+")
    side = models.PositiveSmallIntegerField()
    # It counts only for a roster that was submitted by then.
    ready = models.DateTimeField(null=True)
    # The table view's counters: for each, its value and when it was set.
    marks = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "army"], name="one_side_per_army")]


class Result(models.Model):
    """What one army's player says happened or, without an army, a final result. Never edited."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="results")
    army = models.ForeignKey(Army, models.PROTECT, null=True, related_name="+")
    winner = models.PositiveSmallIntegerField(null=True)
    # For each army's id: its fallen, its losses by unit, and whether its general fell.
    casualties = models.JSONField(default=dict)
    disputes = models.BooleanField(default=False)
    comment = models.TextField(default="")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)


class Encounter(models.Model):
    """A duel or a mass battle at the referee's table: of a campaign's battle, or else its owner's alone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="encounters")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    system = models.CharField(max_length=32)
    # The sides, sheets, tables and conditions that it began with, as JSON.
    opening = models.TextField()
    version = models.PositiveIntegerField(default=0)
    accepted = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now=True)

    def move_on(self) -> None:
        self.version += 1
        self.save()


class Step(models.Model):
    """Never edited or removed: one that the referee takes back is only marked."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    choices = models.JSONField()
    dice = models.JSONField()
    # How many of the dice, from the first, were thrown at the table.
    typed = models.PositiveIntegerField()
    # If it can be overruled: how many dice its test came after, and whether it succeeded.
    test = models.JSONField(null=True)
    # Its outcome, as codes and values, so that no later engine changes the past.
    lines = models.TextField()
    state = models.TextField()
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "number"], name="one_step_per_number")]


class Sheet(models.Model):
    """Where a character's sheet differs from what his characteristics give. Written under its army's lock."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    # Empty for the general.
    character = models.CharField(max_length=limits.NAME)
    system = models.CharField(max_length=32)
    changes = models.JSONField()


class HouseTables(models.Model):
    """The tables of a system that a campaign has changed."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+")
    system = models.CharField(max_length=32)
    changes = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "system"], name="one_house_per_system")]
