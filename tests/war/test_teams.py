"""W1 to W3."""

from collections import Counter
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

from campaigns.pairing import Field, round_robin, swiss

from ..armies import army_file, unit
from ..campaigns.test_pairing import all_rounds
from ..clients import error, ok
from ..plans.scenes import FIRST, Planner
from .scenes import message, order, orders_of


def team(club, name, *players):
    return ok(club.post("teams", {"name": name, "armies": [player.id for player in players]}))["id"]


def test_teams_rank_by_their_mean_and_the_ending_names_the_winner(club):
    a, b, c, d = (club.join(name) for name in "ABCD")
    team(club, "Many", a, b, c)
    few = team(club, "Few", d)
    for player, points in ((a, 6), (b, 1), (d, 3)):
        ok(club.post("awards", {"army": player.id, "points": points, "reason": "Paint"}))
    rows = [(row["name"], row["points"], row["mean_points"]) for row in ok(club.get("teams", a))["results"]]
    assert rows == [("Few", 3, 3), ("Many", 7, 2.333333)]
    assert ok(club.post("end"))["winning_teams"] == [few]
    assert "First place: A. The winning team: Few." in a.pages.text(f"/campaigns/{club.id}/")


def test_an_army_is_in_one_team_and_a_campaign_has_sixteen(club):
    one = club.join("One")
    east = team(club, "East", one)
    assert "One is in the team “East”" in message(club.post("teams", {"name": "West", "armies": [one.id]}))
    assert error(club.post("teams", {"name": "EAST"})) == (409, "team_name_taken")
    for number in range(15):
        team(club, f"Team {number}")
    assert "at most 16" in message(club.post("teams", {"name": "One more"}))
    assert club.organiser.delete(f"campaigns/{club.id}/teams/{east}/").status_code == 204
    team(club, "West", one)


def test_one_tap_makes_a_team_of_each_clan_and_a_second_adds_late_joiners(club):
    first, other = club.join(file=army_file(clan="uchida")), club.join(file=army_file(clan="kawaguchi"))
    ok(club.organiser.post(f"campaigns/{club.id}/teams/by-clan/", Accept_Language="ru"))
    late = club.join(file=army_file(clan="uchida"))
    teams = ok(club.post("teams/by-clan"))["results"]
    assert [(row["colour"], row["armies"]) for row in teams] == [("ochre", [first.id, late.id]), ("blue", [other.id])]


def test_an_army_that_leaves_takes_nothing_of_the_war_along(club):
    one = club.join()
    team(club, "East", one)
    ok(club.post("gifts", {"armies": [one.id], "points": 4, "reason": "Rice"}))
    one.act("leave")
    ok(club.post("entries", {"invite": club.invite, "army": one.id}, one))
    assert (ok(club.get("teams"))["results"][0]["armies"], one.limits) == ([], (200, 50))


@pytest.mark.parametrize("pairing", ["swiss", "map"])
def test_a_rematch_comes_before_a_meeting_of_team_mates(four, pairing):
    team(four.club, "East", four.a, four.b)
    for _round in range(3):
        for battle in four.publish(pairing)["battles"]:
            assert {side[0]["name"] for side in battle["sides"]} != {"A", "B"}
            ok(four.organiser.post(f"battles/{battle['id']}/forfeit/", {"winner": 0}))


@pytest.mark.parametrize("seed", range(12))
def test_swiss_has_the_fewest_team_mates_and_then_rematches(seed):
    chance = Random(seed)
    armies = list(range(chance.randrange(4, 9)))
    met = Counter({frozenset(pair): chance.choice([0, 0, 1, 5]) for pair in combinations(armies, 2)})
    team_of = {army: chance.randrange(2) for army in armies[1:]}
    field = Field(armies, {army: Decimal(-army) for army in armies}, met, Counter(), team_of)

    def faults(pairs):
        return sum(field.team_mates(*pair) for pair in pairs), field.rematches(pairs)

    assert faults(swiss(field)) == min(map(faults, all_rounds(field)))


def test_swiss_keeps_large_teams_apart_and_a_round_robin_ignores_them():
    armies = list(range(60))
    field = Field(armies, dict.fromkeys(armies, Decimal(0)), Counter(), Counter(), {army: army < 30 for army in armies})
    assert not any(field.team_mates(*pair) for pair in swiss(field))
    assert round_robin(field, armies) == round_robin(Field(armies, field.points, Counter(), Counter()), armies)


def test_a_team_mates_land_is_barred_and_its_border_counts(four):
    team(four.club, "East", four.a, four.b)
    assert "Ōmi is held by you or a team-mate" in message(order(four.a, "omi"))
    ok(order(four.a, "iga"))


class TestShowingTheTeam:
    @pytest.fixture(autouse=True)
    def _teams(self, four):
        self.war, self.club, (self.mate, self.rival) = four, four.club, four.others
        self.team = team(self.club, "East", four.a, self.mate)
        team(self.club, "West", four.b, self.rival)
        ok(four.a.replace(units=army_file(unit(5, name="Shadow", notes="Private"))["units"]))
        ok(self.club.post("settings", {"plans": True}))
        self.plan = Planner(self.club.plan(four.a, four.b), four.a)
        ok(self.plan.put(units={"5": FIRST}, orders="Charge"))
        ok(order(four.a, "ise"))

    def sees(self, player):
        history = player.get(f"armies/{self.war.a.id}/history/").text
        page = player.pages.get(f"/armies/{self.war.a.id}/history/").text
        plan, orders = self.plan.seen_by(player).get().text, orders_of(self.war.a, player).text
        assert "Private" not in history + page + player.get(f"armies/{self.war.a.id}/").text
        return {"Shadow" in history, "Shadow" in page, "Charge" in plan, '"ise"' in orders}

    def test_only_by_choice_and_only_to_team_mates(self):
        assert self.sees(self.mate) == {False}
        self.war.a.act("show-team")
        assert (self.sees(self.mate), self.sees(self.rival)) == ({True}, {False})
        assert error(self.mate.post(f"armies/{self.war.a.id}/orders/", {"provinces": []})) == (403, "forbidden")
        assert error(self.plan.seen_by(self.mate).put()) == (403, "forbidden")
        assert self.plan.seen_by(self.mate).do("deploy").status_code in (403, 404)
        self.war.a.act("show-team", {"on": False})
        assert self.sees(self.mate) == {False}

    def test_not_while_paired_against_them(self):
        self.war.a.act("show-team")
        battle = self.club.plan(self.war.a, self.mate)
        assert self.sees(self.mate) == {False}
        self.club.organiser.delete(f"battles/{battle}/")
        self.club.plan([self.war.a, self.mate], self.rival)
        assert self.sees(self.mate) == {True}

    def test_a_new_team_takes_a_new_choice(self):
        self.war.a.act("show-team")
        ok(self.club.post(f"teams/{self.team}", {"armies": [self.mate.id]}))
        assert self.sees(self.mate) == {False}
        ok(self.club.post(f"teams/{self.team}", {"armies": [self.mate.id, self.war.a.id]}))
        assert self.sees(self.mate) == {False}
