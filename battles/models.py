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

    class Meta:
        verbose_name, verbose_name_plural = _("Battle"), _("Battles")


class Side(models.Model):
    """One army's place in a battle."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+")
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

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="+")
    army = models.ForeignKey(Army, models.PROTECT, null=True, related_name="+")
    winner = models.PositiveSmallIntegerField(null=True)
    # For each army's id: its fallen, its losses by unit, and whether its general fell.
    casualties = models.JSONField(default=dict)
    disputes = models.BooleanField(default=False)
    comment = models.TextField(default="")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
