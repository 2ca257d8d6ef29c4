"""B7: who sees a plan. tests/test_permissions.py looks for its orders and names on every route."""

import pytest

from ..clients import Api, count_queries, error, ok, readable
from ..club import Club
from .scenes import CAMP, FIRST, STAFFED, Planner, planners, throw


def shown(person, plan):
    """The plan's page, PDF and API answer, as that person gets them."""
    paths = [f"/battles/{plan.battle}/plans/", f"/battles/{plan.battle}/plans.pdf", f"/api/v1/{plan.path}"]
    return [readable(person.pages.get(path)) for path in paths]


def has(word, texts):
    return [word in text for text in texts]


@pytest.mark.parametrize(("reveal", "afterwards"), [("start", True), ("end", True), ("never", False)])
def test_it_is_hidden_until_the_result_and_its_orders_until_its_player_allows(db, reveal, afterwards):
    club = Club(plans=True, reveal=reveal)
    plan, other = planners(club)
    plan.deploy(orders="Ambush", unit_orders={"5": "Ambush"}, commander="aki")
    other.deploy()
    assert has("aki", map(str.lower, shown(other.player, plan))) == [False] * 3
    assert has("Ambush", shown(club.organiser, plan)) == [True] * 3
    ok(club.organiser.post(f"battles/{plan.battle}/result/", {"winner": 0}))
    assert has("aki", map(str.lower, shown(other.player, plan))) == [afterwards] * 3
    assert has("Ambush", shown(other.player, plan)) == [False] * 3
    ok(plan.do("edits", show_orders=True))
    assert has("Ambush", shown(other.player, plan)) == [afterwards] * 3
    share = ok(plan.player.act("share"))["share"]
    assert "Ambush" not in Api().get(f"shared/{share}/").text + str(plan.player.read())


def test_nothing_tells_the_other_side_whether_it_was_seen(club):
    def as_the_other_side_sees_it(die):
        plan, other = planners(club)
        throw(club, plan, die)
        throw(club, other, 1)
        plan.deploy()
        other.deploy()
        events = [(event["code"], event["details"]) for event in club.chronicle(other.player)[:6]]
        battle = ok(other.player.get(f"battles/{plan.battle}/"))
        return events, other.read() | {"army": None}, [side[0]["plan"] for side in battle["sides"]]

    assert as_the_other_side_sees_it(1) == as_the_other_side_sees_it(6)


def test_a_revealed_roster_does_not_reveal_a_mass_battles_numbers(db):
    club = Club(plans=True, reveal="start")
    ok(club.post("referee/system", {"system": "percentile"}))
    plan, other = planners(club)
    plan.deploy(commander="aki")
    path = (
        f"encounters/{ok(club.organiser.post(f'battles/{plan.battle}/encounters/', {'system': 'mass_battle'}))['id']}/"
    )
    seen = other.player.get(path)
    assert (ok(seen)["conditions"], "Aki" in seen.text) == (None, False)


class TestAnOrganiserWhoPlays:
    @pytest.fixture(autouse=True)
    def _battle(self, db):
        self.club = Club(plans=True, reveal="start")
        self.rival = self.club.join("Rival", STAFFED)
        self.organiser = self.club.join("Own", player=self.club.organiser)
        self.battle = self.club.start(self.organiser, self.rival)
        self.theirs = Planner(self.battle, self.rival)
        self.blind = self.theirs.seen_by(self.organiser)

    def test_opens_a_plan_in_front_of_everyone(self):
        ok(self.theirs.put(orders="Ambush"))
        ok(self.club.tool(self.rival, "open"))
        assert has("Ambush", shown(self.organiser, self.theirs)) == [False] * 3
        assert ok(self.blind.do("open"))["orders"] == "Ambush"
        assert self.club.chronicle(self.rival)[0]["code"] == "plan_opened"

    def test_acts_for_a_rival_without_learning_the_plan(self):
        ok(self.theirs.put(commander="cho"))
        refusal = self.blind.do("deploy")
        assert (error(refusal), "Cho" in refusal.text) == ((409, "hidden_plan_not_legal"), False)
        ok(self.blind.do("die", die=6))
        assert "Shadow" not in self.blind.do("deploy", proposal=True).text
        assert [event["code"] for event in self.club.chronicle(self.rival)[:2]] == ["deployed_for", "scouting_die"]

    def test_cannot_find_the_camp_by_the_result_or_the_table_view(self):
        self.theirs.deploy(units={"1": FIRST, "5": CAMP}, camp_characters=["ben"])
        path = f"battles/{self.battle}/"
        assert self.organiser.get(f"{path}table/{self.rival.id}/").status_code == 403
        for name in ("aki", "ben"):
            probe = self.organiser.post(f"{path}result/", {"winner": 0, "fallen": {self.rival.id: [name]}})
            assert error(probe) == (403, "forbidden")
        assert "Aki" not in self.organiser.pages.text(f"/{path}result/?decide")
        assert ok(self.organiser.post(f"{path}result/", {"winner": 0}))["sides"][1][0]["awaits_casualties"]

    @pytest.mark.parametrize("die", [1, 6])
    def test_is_warned_of_the_rivals_scouts_whatever_they_saw(self, die):
        own = Planner(self.battle, self.organiser)
        throw(self.club, self.theirs, die)
        throw(self.club, own, 1)
        own.deploy()
        self.theirs.deploy()
        preview = ok(self.club.correct("cancel", battle=self.battle, preview=True))
        assert [change["code"] for change in preview["changes"]] == ["cancelled", "scouts_may_have_seen"]


def test_pages_take_no_more_queries_for_more_battles(club):
    def counts(plan):
        paths = [
            f"/campaigns/{club.id}/",
            f"/battles/{plan.battle}/",
            f"/battles/{plan.battle}/plans/",
            f"/{plan.path}",
        ]
        readers = [plan.player.pages, club.organiser.pages]
        return [count_queries(lambda: pages.get(path, follow=True)) for pages in readers for path in paths]  # noqa: B023

    def add_battle():
        plan, _other = planners(club, scenario="raid")
        plan.deploy()
        return plan

    first = add_battle()
    counts(first)
    few = counts(first)
    for _more in range(3):
        add_battle()
    counts(first)
    assert counts(first) == few
