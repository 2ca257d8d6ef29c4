import uuid

from django.conf import settings
from django.db import models

from armybuilder.armies.models import Circle, Event
from armybuilder.rules import limits


class Notice(models.Model):
    """A code and values, which are worded for the reader."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    code = models.CharField(max_length=32)
    values = models.JSONField(default=dict)
    path = models.TextField()
    # Set while what it tells of still holds, so that it is told once.
    key = models.CharField(max_length=64, null=True)
    # What it tells of no longer holds.
    settled = models.BooleanField(default=False)
    read = models.BooleanField(default=False)
    # It already held when the site was upgraded or restored, so it is no news.
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["user", "read"])]
        constraints = [models.UniqueConstraint(fields=["circle", "user", "key"], name="one_notice_of_a_thing")]


class PendingChange(models.Model):
    """Something happened in a campaign. The row goes when everyone who should be told has a notice."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="+")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")


class LastCheck(models.Model):
    """When a campaign's notices were last brought up to date."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="last_check")
    # The circle's stamp then. None after an upgrade or a restore.
    stamp = models.UUIDField(null=True)
    made = models.DateTimeField()
    # When time alone may bring a notice.
    next_due = models.DateTimeField(null=True)


class Channel(models.Model):
    """Where a campaign's news go, or one person's notices."""

    class Kind(models.TextChoices):
        WEBHOOK = "webhook"
        DISCORD = "discord"
        TELEGRAM = "telegram"
        EMAIL = "email"

    class State(models.TextChoices):
        UNCONFIRMED = "unconfirmed"
        ON = "on"
        OFF = "off"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=12, choices=State)
    # A webhook's address, an e-mail address or a chat's id. Pages show `name` instead.
    address = models.TextField(default="")
    # What stands for it on a page: the host, the e-mail address or the chat's title.
    name = models.CharField(max_length=limits.CAPTION, default="")
    # In the links that confirm it and that unsubscribe.
    token = models.CharField(max_length=32, unique=True)
    # It signs a webhook's calls.
    secret = models.CharField(max_length=64, default="")
    language = models.CharField(max_length=10)
    time_zone = models.CharField(max_length=limits.NAME)
    # The site's address when it was made, for the links of a site that states none.
    site_url = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    # Of the last delivery: a key of `wording.STATUSES`, and the number that the other end answered.
    status = models.CharField(max_length=12, default="")
    status_number = models.PositiveSmallIntegerField(null=True)
    tried = models.DateTimeField(null=True)
    # In a row.
    failures = models.PositiveIntegerField(default=0)
    paused_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_own_channel_of_a_kind")]

    def url_of(self, path: str) -> str:
        return (settings.SITE_URL or settings.NETWORK_URL or self.site_url) + path


class Bot(models.Model):
    """What Telegram calls the site's bot."""

    token_digest = models.CharField(primary_key=True, max_length=64)
    username = models.CharField(max_length=limits.NAME)


class Lease(models.Model):
    """Which of the site's processes does a job that only one may do."""

    job = models.CharField(primary_key=True, max_length=32)
    holder = models.CharField(max_length=32)
    until = models.DateTimeField()
