"""Random actions of players and organiser on the map, and what must hold after each."""

import contextlib
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from armybuilder.armies import access
from armybuilder.rules.commitments import cheapest
from armybuilder.rules.review import review

from ..campaigns.test_any_sequence import rolled_back
from ..clients import ok
from ..club import Club
from .scenes import THEATRE, War, order, orders_of

pytestmark = pytest.mark.slow

who = st.integers(0, 3)
pick = st.integers(0, 30)
provinces = st.sampled_from([*THEATRE, "shima", "hida"])
winners = st.sampled_from([0, 1, None])


class AnyWar(RuleBasedStateMachine):
    """It keeps its own record of what happened, and plays that through to say who should hold what."""

    seen = Counter()

    def __init__(self):
        super().__init__()
        self.stack = contextlib.ExitStack()
        self.stack.enter_context(rolled_back())
        self.club = Club()
        self.war = War(self.club, ["yamato", "kii"], win=2, loss=5, koku=2)
        dealt = ok(self.club.post("map", {"provinces": [*THEATRE, "yamato", "kii", "shima", "hida"]}))["provinces"]
        self.deal = {one["key"]: (one["holder"], one["home"]) for one in dealt if one["holder"]}
        # A battle's id, or a cession as (province, army, home).
        self.record = []

    def teardown(self):
        self.stack.close()

    def send(self, response):
        assert response.status_code in (200, 201, 204, 409), response.content
        return response.status_code < 300

    def act(self, path, body=None):
        return self.send(self.club.organiser.post(f"{path}/", body))

    def battles(self, *states):
        return [battle for battle in ok(self.club.get("battles"))["results"] if battle["state"] in states]

    def one_of(self, which, *states):
        battles = self.battles(*states)
        return battles[which % len(battles)]["id"] if battles else None

    def draft(self, player):
        return access.read_army(player.user, player.id).draft

    @initialize(winner=winners)
    def begin_some_way_in(self, winner):
        self.pair("map", publish=True)
        self.finish(0, winner, "record")

    @rule(n=who, which=pick)
    def give_orders(self, n, which):
        allowed = ok(orders_of(self.war.players[n]))["may_order"]
        self.send(order(self.war.players[n], *allowed[which % 3 :][:3]))

    @rule(pairing=st.sampled_from(["map", "swiss"]), publish=st.booleans())
    def pair(self, pairing, publish):
        self.send(self.club.post("rounds", {"pairing": pairing}))
        if publish:
            self.change_a_round(-1, "publish")

    @rule(which=pick, action=st.sampled_from(["publish", "take-back"]))
    def change_a_round(self, which, action):
        rounds = ok(self.club.get("rounds"))["results"]
        self.act(f"rounds/{rounds[which % len(rounds)]['id']}/{action}")

    @rule(one=who, other=who)
    def swap(self, one, other):
        last = ok(self.club.get("rounds"))["results"][-1]["id"]
        self.act(f"rounds/{last}/swap", {"one": self.war.players[one].id, "other": self.war.players[other].id})

    @rule(one=who, other=who)
    def add_a_battle(self, one, other):
        self.send(self.club.post("battles", {"sides": [[self.war.players[one].id], [self.war.players[other].id]]}))

    @rule(which=pick)
    def call_off(self, which):
        if battle := self.one_of(which, "planned", "proposed"):
            self.send(self.club.organiser.delete(f"battles/{battle}/"))

    @rule(which=pick, claims=st.tuples(provinces, st.none() | provinces))
    def change_claims(self, which, claims):
        if battle := self.one_of(which, "planned", "proposed"):
            self.send(self.war.details(battle, claims=claims))

    @rule(which=pick, winner=winners, how=st.sampled_from(["record", "forfeit"]))
    def finish(self, which, winner, how):
        if not (battle := self.one_of(which, "planned")):
            return
        for player in self.war.players:
            if not player.read()["report"]["legal"]:
                ok(player.replace(**cheapest(self.draft(player)).as_file().model_dump(mode="json")))
        body = {"winner": winner, "date": "2026-01-01"} if how == "record" else {"winner": winner or 0}
        if self.act(f"battles/{battle}/{how}", body):
            self.record.append(battle)

    @rule(which=pick, winner=winners)
    def correct(self, which, winner):
        if battle := self.one_of(which, "finished"):
            self.seen["corrections"] += self.send(self.club.correct("result", battle=battle, winner=winner))

    @rule(which=pick)
    def cancel_a_forfeit(self, which):
        battle = self.one_of(which, "finished")
        if battle and self.send(self.club.correct("cancel", battle=battle)):
            self.record.remove(battle)

    @rule(n=st.none() | who, province=provinces, home=st.booleans())
    def cede(self, n, province, home):
        player = None if n is None else self.war.players[n]
        if self.send(self.war.cede(player, province, home=province if home else None)):
            self.record.append((province, player and player.id, home))

    @rule(n=who)
    def spend_the_rewards(self, n):
        player = self.war.players[n]
        ok(self.club.post("gifts", {"armies": [player.id], "points": 20, "reason": "Rice"}))
        for _ in range(12):
            self.send(player.act("characters", {"part": "reinforcement"}))

    def played_through(self):
        land, finished = dict(self.deal), {battle["id"]: battle for battle in self.battles("finished")}
        for event in self.record:
            if event in finished:
                battle, winner = finished[event], finished[event]["winner"]
                claim = battle["claims"][winner] if winner is not None else None
                if claim and land.get(claim) in (None, (battle["sides"][1 - winner][0]["army"], False)):
                    land[claim] = battle["sides"][winner][0]["army"], False
                    self.seen["conquests"] += 1
                continue
            province, army, home = event
            if home:
                land = {key: (holder, is_home and holder != army) for key, (holder, is_home) in land.items()}
            land[province] = army, home
            if not army:
                del land[province]
        return land

    @invariant()
    def each_province_has_the_one_holder_that_the_record_gives(self):
        shown = ok(self.club.get("map"))["provinces"]
        assert len({one["key"] for one in shown}) == len(shown)
        assert {one["key"]: (one["holder"], one["home"]) for one in shown if one["holder"]} == self.played_through()

    @invariant()
    def no_province_is_claimed_in_two_unfinished_battles(self):
        claimed = [key for battle in self.battles("planned", "started") for key in set(battle["claims"]) if key]
        assert len(claimed) == len(set(claimed))

    @invariant()
    def every_army_has_a_legal_roster_even_with_no_reward(self):
        for player in self.war.players:
            assert review(cheapest(self.draft(player).but(rewards=()))).errors == []


@pytest.mark.django_db
@pytest.mark.thorough
def test_no_sequence_of_actions_bends_the_wars_rules():
    run_state_machine_as_test(AnyWar, settings=settings(max_examples=6, stateful_step_count=25))
    assert (AnyWar.seen["conquests"] >= 20, AnyWar.seen["corrections"] >= 3) == (True, True)
