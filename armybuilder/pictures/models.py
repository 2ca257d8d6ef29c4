import uuid

from django.conf import settings
from django.db import models

from armybuilder.armies.models import Army, Circle
from armybuilder.rules import limits


class Use(models.TextChoices):
    SCENARIO = "scenario"
    MAP = "map"
    # Photos.
    BATTLE = "battle"
    ARMY = "army"
    CAMPAIGN = "campaign"


class Picture(models.Model):
    """Both of its sizes are JPEGs of our own making, and are never edited."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Null for a practice army's or a friendly battle's.
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    army = models.ForeignKey(Army, models.CASCADE, null=True, related_name="+")
    # The battles app stands above this one.
    battle_id = models.UUIDField(null=True, db_index=True)
    caption = models.CharField(max_length=limits.CAPTION, default="")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    use = models.CharField(max_length=10, choices=Use, default=Use.SCENARIO)
    # Of both sizes, so that the site's total is summed without reading them.
    size = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    # SQLite reads a row from its start, so the large columns come last.
    thumbnail = models.BinaryField()
    content = models.BinaryField()
