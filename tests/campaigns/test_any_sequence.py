"""Random actions of players and organiser, and what must hold after each."""

import contextlib
from random import Random

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from armybuilder.armies import access, saving, services
from armybuilder.rules.commitments import cheapest
from armybuilder.rules.dice import without_favour
from armybuilder.rules.history import past_of

from ..armies import army_file, character, rolled, unit
from ..clients import ok
from ..club import Club
from ..plans.scenes import Planner

pytestmark = pytest.mark.slow

who = st.integers(0, 1)
pick = st.integers(0, 30)
OFFICES = ["karo", "gunshi", "tachimochi", "samurai_daisho", "reserve"]
UNIT_EDITS = [
    {"op": "resize_unit", "by": 3},
    {"op": "remove_unit"},
    {"op": "split_unit"},
    {"op": "upgrade_unit", "upgrade": "morale"},
    {"op": "change_unit", "set": {"part": "reinforcement"}},
]
CHARACTER_EDITS = [
    {"op": "roll"},
    {"op": "remove_character"},
    {"op": "recall"},
    {"op": "replace_free"},
    {"op": "buy", "kind": "skill", "key": "archery"},
    {"op": "favour_reroll", "characteristic": "valour"},
    {"op": "change_character", "set": {"part": "core"}},
    *({"op": "change_character", "set": {"office": office}} for office in OFFICES),
]


@contextlib.contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Campaign(RuleBasedStateMachine):
    battles_fought = 0
    scoutings = 0

    def __init__(self):
        super().__init__()
        self.stack = contextlib.ExitStack()
        self.stack.enter_context(rolled_back())
        self.club = Club(plans=True)
        staff = [character("aki", "karo"), character("ren", part="reinforcement")]
        full = [unit(number, figures=20) for number in (5, 6, 7)]
        files = (army_file(*full, characters=staff, clan="maruyama"), army_file(characters=staff))
        self.players = [self.club.join(file=file) for file in files]
        self.scouting_dice, self.first_lines = {}, {}
        self.rolls, self.sealed, self.battle, self.files = {}, {}, None, []

    @initialize(battles=st.integers(0, 2), dead=st.sets(st.integers(0, 1)), deployed=st.booleans())
    def begin_some_way_in(self, battles, dead, deployed):
        for _ in range(battles):
            self.finish(dead, 0)
        if deployed:
            self.take_a_step_for_the_players([0, 1], "deploy")

    def teardown(self):
        self.stack.close()

    def draft(self, n):
        return access.read_army(self.players[n].user, self.players[n].id).draft

    def send(self, response):
        assert response.status_code in (200, 201, 204, 409), response.content
        return response.status_code < 300

    @rule(n=who, part=st.sampled_from(["core", "reinforcement", "clan"]), times=st.sampled_from([1, 1, 13]))
    def hire(self, n, part, times):
        for _ in range(times):
            self.send(self.players[n].act("characters", {"part": part}))

    @rule(n=who, which=pick, edit=st.sampled_from(UNIT_EDITS))
    def edit_a_unit(self, n, which, edit):
        if units := self.draft(n).units:
            self.send(self.players[n].act("edits", {**edit, "unit": units[which % len(units)].key}))

    @rule(n=who, which=pick, edit=st.sampled_from(CHARACTER_EDITS))
    def edit_a_character(self, n, which, edit):
        past = past_of(self.draft(n))
        if known := [*past.living, *past.absent]:
            self.send(self.players[n].act("edits", {**edit, "character": known[which % len(known)].id}))

    @rule(n=who, action=st.sampled_from(["undo", "redo", "submit", "withdraw"]))
    def step(self, n, action):
        self.send(self.players[n].act(action))

    @rule(which=pick)
    def send_back_an_old_file(self, which):
        self.files.append(self.players[0].read()["army"])
        self.send(self.players[0].replace(**self.files[which % len(self.files)]))

    @rule(n=who)
    def leave_and_come_back(self, n):
        self.send(self.players[n].act("leave"))
        ok(self.club.post("entries", {"invite": self.club.invite, "clan": "hayashi"}, self.players[n]))

    @rule(scenario=st.sampled_from([None, "raid", "storming_a_camp"]))
    def start(self, scenario=None):
        if not self.battle:
            for n, player in enumerate(self.players):
                if not player.read()["report"]["legal"]:
                    ok(player.replace(**cheapest(self.draft(n)).as_file().model_dump(mode="json")))
            self.battle = self.club.start(*self.players, scenario=scenario)

    def plan(self, n):
        return Planner(self.battle, self.players[n])

    @rule(n=who, which=pick, place=st.sampled_from(["first", "second", "camp"]), by_character=st.booleans())
    def change_a_plan(self, n, which, place, by_character):
        self.start()
        units, characters = self.draft(n).units, self.draft(n).characters
        edit = {"units": {units[which % len(units)].number: {"place": place}}}
        if by_character and characters:
            edit = {"camp_characters": {characters[which % len(characters)].id: place == "camp"}}
        self.send(self.plan(n).do("edits", **edit))

    @rule(armies=st.sampled_from([[0], [1], [0, 1], [1, 0]]), action=st.sampled_from(["deploy", "deploy", "seal"]))
    def take_a_step_for_the_players(self, armies, action):
        self.start()
        for n in armies:
            self.send(self.plan(n).seen_by(self.club.organiser).do(action))

    @rule()
    def try_for_other_scouting_dice(self):
        self.take_a_step_for_the_players([0, 1], "deploy")
        self.what_holds_of_plans()
        self.cancel()
        self.take_a_step_for_the_players([1, 0], "deploy")

    @rule(n=who, die=st.integers(1, 6))
    def enter_a_scouting_die(self, n, die):
        if self.battle and self.send(self.plan(n).seen_by(self.club.organiser).do("die", die=die)):
            assert self.scouting_dice.setdefault((n, self.draft(n).battle), die) == die

    @rule(n=who)
    def claim_every_loss(self, n):
        if self.battle:
            army, draft = self.players[n].id, self.draft(n)
            said = {"fallen": {army: [one.id for one in draft.characters if one.post][:1]}, "dispute": True}
            said["losses"] = {army: {unit.number: 1 for unit in draft.units}}
            self.send(self.players[n].post(f"battles/{self.battle}/result/", {"winner": n, **said}))

    @rule(dead=st.sets(st.integers(0, 3)), winner=st.sampled_from([0, 1, None]))
    def finish(self, dead, winner):
        self.start()
        fallen = {}
        for n, player in enumerate(self.players):
            in_camp = self.plan(n).read()["camp_characters"]
            named = [c.id for place, c in enumerate(self.draft(n).characters) if place in dead and c.post]
            fallen[player.id] = [one for one in named if one not in in_camp]
        ok(self.club.organiser.post(f"battles/{self.battle}/result/", {"winner": winner, "fallen": fallen}))
        self.battle = None
        Campaign.battles_fought += 1

    @rule()
    def cancel(self):
        if self.battle:
            ok(self.club.correct("cancel", battle=self.battle))
            self.sealed = {key: roster for key, roster in self.sealed.items() if key[1] != self.battle}
            assert self.club.organiser.delete(f"battles/{self.battle}/").status_code == 204
            self.battle = None

    @rule(n=who, core=st.sampled_from([0.5, 1, 7]))
    def raise_a_limit(self, n, core):
        adjustments = {"core": float(self.draft(n).adjustments.core) + core}
        ok(self.club.correct("limits", army=self.players[n].id, adjustments=adjustments))

    @rule(n=who, values=st.permutations([4, 2, 3, 1, 0, 2]))
    def correct_a_roll(self, n, values):
        for one in self.draft(n).characters[:1]:
            if self.send(self.club.correct("roll", army=self.players[n].id, character=one.id, rolled=rolled(values))):
                self.rolls.pop((n, one.id), None)

    @invariant()
    def what_holds_of_plans(self):
        if not self.battle:
            return
        for n in (0, 1):
            plan = self.plan(n).read()
            if plan["status"] != "draft" or (n, self.battle) in self.first_lines:
                line = {number: at for number, at in plan["units"].items() if at["place"] in ("first", "camp")}
                assert self.first_lines.setdefault((n, self.battle), line) == line
            if plan["scouting"]:
                Campaign.scoutings += 1
                die = plan["scouting"]["die"]
                assert self.scouting_dice.setdefault((n, self.draft(n).battle), die) == die
        with rolled_back():
            assert ok(self.club.organiser.post(f"battles/{self.battle}/result/", {"winner": 0}))["state"] == "finished"

    @invariant()
    def what_always_holds(self):
        for n, player in enumerate(self.players):
            current = access.read_army(player.user, player.id)
            draft, report = current.draft, current.report
            bonus = sum(reward.points for reward in draft.rewards)
            assert report.core.limit + report.reinforcement.limit == 250 + draft.adjustments.core + bonus

            for one in draft.characters:
                was = self.rolls.get((n, one.id), one.rolled)
                assert one.rolled == was or (
                    not was.favours and without_favour(one.rolled).characteristics == was.characteristics
                )
                self.rolls[n, one.id] = one.rolled

            for roster in ok(player.get(f"armies/{player.id}/history/"))["rosters"]:
                if roster["sealed"]:
                    read = roster["army"], roster["report"]
                    assert self.sealed.setdefault((n, roster["battle"]), read) == read

            if not current.in_battle:
                with rolled_back():
                    assert services.replace(player.user, player.id, cheapest(draft), "*").report.errors == []


@pytest.mark.django_db
@pytest.mark.thorough
def test_no_sequence_of_actions_bends_the_rules(monkeypatch):
    seeded = Random(1600)
    monkeypatch.setattr(saving.CHANCE, "getrandbits", seeded.getrandbits)
    run_state_machine_as_test(Campaign, settings=settings(max_examples=10, stateful_step_count=25))
    assert Campaign.battles_fought >= 10
    assert Campaign.scoutings >= 10
