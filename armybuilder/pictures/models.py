import uuid

from django.conf import settings
from django.db import models

from armybuilder.armies.models import Circle


class Use(models.TextChoices):
    SCENARIO = "scenario"
    MAP = "map"


class Picture(models.Model):
    """Never edited. Both of its sizes are JPEGs of our own making."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    use = models.CharField(max_length=10, choices=Use, default=Use.SCENARIO)
    # Of both sizes, so that the site's total is summed without reading them.
    size = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    # SQLite reads a row from its start, so the large columns come last.
    thumbnail = models.BinaryField()
    content = models.BinaryField()
