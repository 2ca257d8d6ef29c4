import datetime
import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from armybuilder.armies.models import Army, Circle
from armybuilder.pictures.models import Picture
from armybuilder.rules import limits
from armybuilder.rules.ruleset import Words
from armybuilder.rules.scenarios import Role, Scenario, Terrain
from armybuilder.rules.values import Value
from armybuilder.wording.terms import in_readers_language, language


class State(models.TextChoices):
    # In a round that is not published yet, and so for the organisers' eyes only.
    PROPOSED = "proposed"
    PLANNED = "planned"
    STARTED = "started"
    FINISHED = "finished"
    CALLED_OFF = "called_off"


# Published, and with no result yet.
UNFINISHED = (State.PLANNED, State.STARTED)


class ScenarioVersion(models.Model):
    """Its texts and terms are never edited. An edit adds a version, and a started battle keeps the one it had."""

    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    # The scenario's id, which its versions share: a house scenario's name in the code, or else a UUID.
    key = models.CharField(max_length=36)
    # Each by language, with "" for any other. An organiser's own scenario has that one alone.
    content = models.JSONField()
    briefings = models.JSONField()
    picture = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="scenarios")
    # In the campaign's list. A house scenario is stored only as a battle's copy, and so never is.
    listed = models.BooleanField(default=False)

    @property
    def scenario(self) -> Scenario:
        return Scenario.model_validate(in_readers_language(self.content))

    @property
    def briefing(self) -> str:
        return str(in_readers_language(self.briefings))

    @property
    def names(self) -> dict[str, Any]:
        return {code: content["name"] for code, content in self.content.items()}


class Stake(Value):
    """W9: a province that a side claims. The map is in an app above, which keeps this copy in step."""

    key: str
    label: Words
    terrain: Terrain

    @property
    def name(self) -> str:
        return self.label.read(language())


class Battle(models.Model):
    """Without a circle it is a friendly battle."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    circle = models.ForeignKey(Circle, models.CASCADE, null=True, related_name="+")
    round = models.PositiveIntegerField(null=True)
    name = models.CharField(max_length=limits.NAME, default="")
    place = models.CharField(max_length=limits.NAME, default="")
    date = models.DateField(null=True)
    # Agreed by its players, or set by an organiser. It goes before the club night.
    own_time = models.DateTimeField(null=True)
    # Its round's. Rounds are in an app above, which keeps this copy in step.
    club_night = models.DateTimeField(null=True)
    table = models.PositiveIntegerField(null=True)
    report = models.TextField(default="")
    state = models.CharField(max_length=10, choices=State, default=State.PLANNED)
    forfeit = models.BooleanField(default=False)
    scenario = models.ForeignKey(ScenarioVersion, models.RESTRICT, null=True, related_name="battles")
    # A side's number. A battle with a scenario, or on the map, always has one.
    attacker = models.PositiveSmallIntegerField(null=True)
    # On the map: for each side, a `Stake` or null.
    stakes = models.JSONField(null=True)
    # An organiser chose its claims or its attacker, so the site leaves both alone.
    by_hand = models.BooleanField(default=False)
    # A friendly battle's link, until someone takes it up.
    challenge_token = models.CharField(max_length=32, null=True, unique=True)
    result = models.ForeignKey("Result", models.SET_NULL, null=True, related_name="+")
    # W10: the id of the result that first became final. It gives the battle its place in the war, corrected or not.
    first_result = models.BigIntegerField(null=True)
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
    def starts(self) -> datetime.datetime | None:
        return self.own_time or self.club_night

    @property
    def double_forfeit(self) -> bool:
        return self.forfeit and self.result is not None and self.result.winner is None

    @property
    def scenario_key(self) -> str | None:
        return self.scenario.key if self.scenario else None

    def stake_of(self, side: int | None) -> Stake | None:
        if self.stakes and side is not None and self.stakes[side]:
            return Stake.model_validate(self.stakes[side])
        return None

    @property
    def shown_name(self) -> str:
        """W9: without a name of its own, it is named after the attacker's claim."""
        stake = self.stake_of(self.attacker)
        if stake and not self.name:
            return _("Battle for {province}").format(province=stake.name)
        return self.name

    def role_of(self, side: int | None) -> Role:
        return "attacker" if side == self.attacker else "defender"


class Side(models.Model):
    """One army's place in a battle."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    army = models.ForeignKey(Army, models.PROTECT, related_name="+")
    side = models.PositiveSmallIntegerField()
    # It counts only for a roster that was submitted by then.
    ready = models.DateTimeField(null=True)
    # The table view's counters: for each, its value and when it was set.
    marks = models.JSONField(default=dict)
    # The times that its player proposes, in ISO 8601.
    times = models.JSONField(default=list)

    plan = models.JSONField(null=True)
    # For each unit number in the plan, the unit's key then: a draft's units can be renumbered.
    unit_keys = models.JSONField(default=dict)
    deployed = models.DateTimeField(null=True)
    # It was deployed with plans switched off, and so says only what stays in camp.
    camp_only = models.BooleanField(default=False)
    sealed = models.DateTimeField(null=True)
    # B6: the die, what it needed and what was seen.
    scouting = models.JSONField(null=True)
    # The ids of the organisers who also play, and have opened this plan.
    opened_by = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "army"], name="one_side_per_army")]


class ScoutingDie(models.Model):
    """B6: never edited or removed. It is the army's until it finishes a sealed battle, and so goes by that number."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    roster = models.PositiveIntegerField()
    value = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["army", "roster"], name="one_scouting_die_per_roster")]


class Result(models.Model):
    """What one army's player says happened or, without an army, a final result. Never edited."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="results")
    army = models.ForeignKey(Army, models.PROTECT, null=True, related_name="+")
    winner = models.PositiveSmallIntegerField(null=True)
    # For each army's id: its fallen, its losses by unit, and whether its general fell.
    casualties = models.JSONField(default=dict)
    # B8: for each side, the places of the scenario's objectives that it achieved. Null if nobody said.
    objectives = models.JSONField(null=True)
    disputes = models.BooleanField(default=False)
    comment = models.TextField(default="")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)


class Report(models.Model):
    """One player's account of a battle. The battle's own `report` is its summary."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="reports")
    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Whom its author wrote it for, if the army was a kept one.
    written_for = models.CharField(max_length=limits.NAME, default="")
    text = models.TextField()
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["battle", "army"], name="one_report_per_army")]

    @property
    def signature(self) -> str:
        return self.written_for or (self.author.username if self.author else "—")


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
