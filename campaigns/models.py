import uuid

from django.conf import settings
from django.db import models

from armybuilder.armies.models import Army, Circle
from armybuilder.pictures.models import Picture
from armybuilder.rules import limits


class Campaign(models.Model):
    """It shares its id with its circle, which has the name, the rules and the members."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="+")
    invite_token = models.CharField(max_length=32, null=True, unique=True)
    public_token = models.CharField(max_length=32, null=True, unique=True)
    introduction = models.TextField(default="")
    # The public page also shows reports, dispatches, photos and players' names.
    public_story = models.BooleanField(default=False)
    # On the site's front page.
    listed = models.BooleanField(default=False, db_index=True)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next_season")
    # Players may bring their surviving characters from the previous season.
    veterans = models.BooleanField(default=False)
    # Points for a win, a draw, a loss and a bye, where they differ from the defaults.
    scoring = models.JSONField(default=dict)
    # W12's rates, likewise.
    rewards = models.JSONField(default=dict)
    rank_by_koku = models.BooleanField(default=False)
    # The keys of the provinces that it is fought over. It has none while the map is off.
    theatre = models.JSONField(default=list)
    # The id of its latest result when the homes were dealt. A later result fixes the deal.
    dealt_after = models.BigIntegerField(default=0)
    # W7: orders are closed up to this round, whose claims an organiser who also plays has seen.
    orders_closed = models.PositiveIntegerField(default=0)
    # W7: orders for the round of that number are asked for by then. The round itself is not there yet.
    orders_deadline = models.DateTimeField(null=True)
    orders_deadline_round = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)


class Round(models.Model):
    """Its battles are those of the circle that carry its number."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=limits.NAME, default="")
    date = models.DateField(null=True)
    deadline = models.DateTimeField(null=True)
    # The club night.
    starts = models.DateTimeField(null=True)
    tables = models.BooleanField(default=False)
    # No orders are asked for after it.
    last = models.BooleanField(default=False)
    published = models.BooleanField(default=False)
    dispatch = models.TextField(default="")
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


class Team(models.Model):
    """Its armies carry its id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=limits.NAME)
    colour = models.CharField(max_length=10)
    created = models.DateTimeField(auto_now_add=True)


class Drawing(models.Model):
    """W4: an organiser's own map or, without a `view`, their changes to the shipped one."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="+")
    view = models.JSONField(null=True)
    # Whole provinces of an own map. Of the shipped one, only a province's key and the fields that were changed.
    provinces = models.JSONField(default=list)


class DealtProvince(models.Model):
    """W5: who held it when the war began."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deal")
    province = models.CharField(max_length=limits.NAME)
    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    home = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "province"], name="one_holder_in_the_deal")]


class Cession(models.Model):
    """W10: never edited. Without an army, it frees the province."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cessions")
    province = models.CharField(max_length=limits.NAME)
    army = models.ForeignKey(Army, models.CASCADE, null=True, related_name="+")
    home = models.BooleanField()
    reason = models.TextField()
    # The last round that was published then, and the id of the campaign's latest result.
    round = models.PositiveIntegerField()
    after_result = models.BigIntegerField()


class Orders(models.Model):
    """W7. They go by their round's number, so they outlive a round that is taken back or discarded."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    round = models.PositiveIntegerField()
    provinces = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "round"], name="one_list_of_orders_per_round")]


class Gift(models.Model):
    """W12: it raises the limit of the army's roster of that number, and is spent while that is sealed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gifts")
    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    roster = models.PositiveIntegerField()
    points = models.DecimalField(max_digits=12, decimal_places=limits.DECIMAL_PLACES)
    reason = models.CharField(max_length=limits.NAME)
    created = models.DateTimeField(auto_now_add=True)


class Applicant(models.Model):
    """Someone who has asked to join, or is invited by name. The row goes when they join."""

    class State(models.TextChoices):
        ASKED = "asked"
        INVITED = "invited"
        DECLINED = "declined"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applicants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    message = models.CharField(max_length=limits.CAPTION, default="")
    # The one that they played for last season.
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_application")]


class CalendarLink(models.Model):
    """The private address of one person's calendar."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True)
    # A calendar program asks in no language of the reader's.
    language = models.CharField(max_length=10)
