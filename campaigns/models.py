import uuid

from django.db import models

from armybuilder.armies.models import Army, Circle
from armybuilder.rules import limits


class Campaign(models.Model):
    """It shares its id with its circle, which has the name, the rules and the members."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="+")
    invite_token = models.CharField(max_length=32, null=True, unique=True)
    public_token = models.CharField(max_length=32, null=True, unique=True)
    # Points for a win, a draw, a loss and a bye, where they differ from the defaults.
    scoring = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)


class Round(models.Model):
    """Its battles are those of the circle that carry its number."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME, default="")
    date = models.DateField(null=True)
    deadline = models.DateTimeField(null=True)
    published = models.BooleanField(default=False)
    # The id of the scenario that its battles get, those added later too.
    scenario = models.CharField(max_length=36, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_round_per_number")]


class Bye(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    army = models.ForeignKey(Army, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "army"], name="one_bye_per_round")]


class Award(models.Model):
    """Never edited: a wrong one is evened out by another."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards")
    army = models.ForeignKey(Army, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=12, decimal_places=limits.DECIMAL_PLACES)
    reason = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
