"""C7 to C13: from a submitted roster to the standings."""

import pytest

from armybuilder.armies.models import Army, Revision

from ..armies import army_file, character, unit
from ..clients import Api, at_once, count_queries, error, ok
from ..club import Club, Player
from ..factories import UserFactory, store

STAFFED = army_file(unit(5), characters=[character("aki", "karo"), character("ben", "reserve")])


@pytest.fixture
def one(club):
    return club.join("One", STAFFED)


@pytest.fixture
def two(club):
    return club.join("Two")


def test_only_a_legal_roster_is_submitted_and_a_change_withdraws_it(club, one):
    ok(one.do("resize_unit", unit=5, by=11))
    refused = one.act("submit")
    assert (error(refused), refused.json()["error"]["details"][0]["code"]) == ((409, "not_legal"), "unit_too_large")
    ok(one.act("undo"))
    assert "Unspent Core points: 157" in str(ok(one.act("submit"))["notes"])
    ok(one.replace())
    assert one.status == "submitted"
    ok(one.do("resize_unit", unit=5, by=1))
    assert (one.status, club.chronicle()[0]["code"]) == ("draft", "withdrawn")


def test_a_returned_roster_tells_its_player_why(club, one):
    ok(one.act("submit"))
    ok(club.tool(one, "return", {"comment": "Name your general"}))
    assert "Name your general" in ok(club.get("", one))["next_steps"][0]["message"]


def test_a_waiver_does_not_cover_a_problem_that_grows(club, one):
    problem = {"code": "unit_too_large", "subject": "unit:5"}
    ok(one.do("resize_unit", unit=5, by=12))
    ok(club.tool(one, "waive", {**problem, "reason": "Lost tray"}))
    assert "Lost tray" in one.read()["report"]["problems"][0]["message"]
    assert [ok(one.do("resize_unit", unit=5, by=by))["report"]["legal"] for by in (-1, 2, -1)] == [True, False, True]
    assert ok(club.tool(one, "unwaive", problem))["legal"] is False


def test_a_battle_starts_when_both_are_ready_and_copies_no_army(club, one, two):
    path = f"battles/{club.plan(one, two)}/start/"
    ok(one.act("submit"))
    assert error(club.organiser.post(path)) == error(two.post(path)) == (409, "not_submitted")
    assert (ok(one.post(path))["state"], one.status) == ("planned", "submitted")
    ok(two.act("submit"))
    rows, tag = (Army.objects.count(), Revision.objects.count()), one.get(f"armies/{one.id}/")["ETag"]
    assert ok(two.post(path))["state"] == "started"
    assert (Army.objects.count(), Revision.objects.count()) == rows
    assert one.get(f"armies/{one.id}/")["ETag"] != tag
    assert error(one.do("resize_unit", unit=5, by=1)) == error(one.act("withdraw")) == (409, "army_in_battle")
    assert error(club.organiser.post(f"battles/{club.plan(one, two)}/start/")) == (409, "army_in_battle")


def test_being_ready_does_not_outlive_the_submission(club, one, two):
    path = f"battles/{club.plan(one, two)}/start/"
    for step in (one.act("submit"), one.post(path), one.act("withdraw"), one.act("submit"), two.act("submit")):
        ok(step)
    assert ok(two.post(path))["state"] == "planned"


def test_players_agree_on_a_result_and_each_buries_their_own(club, one, two):
    path = f"battles/{club.start(one, two)}/result/"
    assert error(two.post(path, {"winner": 1, "fallen": {one.id: ["aki"]}})) == (403, "forbidden")
    assert error(one.post(path, {"winner": 1, "fallen": {one.id: ["ben"]}})) == (409, "not_on_field")
    assert error(one.post(path, {"winner": 1, "losses": {one.id: {"5": 11}}})) == (409, "losses_too_high")
    assert ok(one.post(path, {"winner": 1, "fallen": {one.id: ["aki"]}}))["state"] == "started"
    assert ok(two.post(path, {"winner": 1}))["state"] == "finished"
    assert ([c["id"] for c in one.read()["army"]["characters"]], one.limits) == (["ben"], (192, 58))
    assert error(one.post(path, {"winner": 0})) == (409, "battle_finished")
    assert club.table() == [("Two", 1, 3), ("One", 2, 0)]


def test_a_dispute_goes_to_the_organiser(club, one, two):
    path = f"battles/{club.start(one, two)}/result/"
    ok(one.post(path, {"winner": 0, "fallen": {one.id: ["aki"]}}))
    assert ok(two.post(path, {"winner": 1}))["disputed"]
    assert [need["code"] for need in ok(club.get(""))["needs"]] == ["decide"]
    assert ok(club.organiser.post(path, {"winner": None}))["sides"][0][0]["fallen_names"] == ["Aki"]
    assert club.table() == [("One", 1, 1), ("Two", 1, 1)]


def test_allies_share_a_result(club, one, two):
    ally = club.join("Ally")
    path = f"battles/{club.start([one, ally], two)}/result/"
    assert [ok(player.post(path, {"winner": 0}))["state"] for player in (one, two, ally)][1:] == ["started", "finished"]
    assert club.table() == [("One", 1, 3), ("Ally", 1, 3), ("Two", 3, 0)]


def test_a_forfeit_scores_and_seals_nothing_and_a_played_battle_is_one_step(club, one, two):
    ok(club.organiser.post(f"battles/{club.plan(one, two)}/forfeit/", {"winner": 0}))
    assert (club.table()[0], one.read()["army"]["battles"]) == (("One", 1, 3), [])
    played = {"winner": 0, "date": "2026-03-01", "fallen": {one.id: ["aki"]}}
    assert ok(club.organiser.post(f"battles/{club.plan(one, two)}/record/", played))["date"] == "2026-03-01"
    assert (club.table()[0], one.limits) == (("One", 1, 6), (192, 58))


def test_rounds_are_hidden_until_published_and_byes_go_round(club, one, two):
    players = {player.id: player for player in (one, two, club.join("Three"))}
    byes = []
    for _ in range(3):
        round_ = ok(club.post("rounds", {"pairing": "swiss"}))
        assert one.get(f"rounds/{round_['id']}/").status_code == 404
        assert one.get(f"battles/{round_['battles'][0]['id']}/").status_code == 404
        assert error(club.post("rounds", {})) == (409, "round_unpublished")
        ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
        byes += round_["byes"]
    assert sorted(byes) == sorted(players)


def test_a_drop_out_is_not_paired_and_keeps_its_results(club, one, two):
    late = club.join("Late")
    club.fight(one, two)
    one.act("leave")
    round_ = ok(club.post("rounds", {"pairing": "round_robin"}))
    assert {side[0]["army"] for side in round_["battles"][0]["sides"]} == {two.id, late.id}
    assert (round_["byes"], club.table()[0]) == ([], ("One", 1, 3))


def test_swapping_trades_a_battle_for_a_bye(club, one, two):
    three = club.join("Three")
    round_ = ok(club.post("rounds", {"pairing": "swiss"}))
    assert round_["byes"] == [three.id]
    swapped = ok(club.organiser.post(f"rounds/{round_['id']}/swap/", {"one": one.id, "other": three.id}))
    assert (swapped["byes"], swapped["battles"][0]["sides"][0][0]["army"]) == ([one.id], three.id)


def test_a_missed_deadline_needs_the_organiser(club, one, two):
    round_ = ok(club.post("rounds", {"pairing": "swiss", "deadline": "2020-01-01T10:00Z"}))
    ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
    ok(club.tool(one, "submit"))
    assert [(need["code"], need["army"]) for need in ok(club.get(""))["needs"]] == [("late", two.id)]
    assert ok(club.get("", two))["next_steps"][0]["against"] == "One"


def test_scoring_awards_and_the_end(club, one, two):
    battle = club.start(one, two)
    assert error(club.post("end")) == (409, "battles_unfinished")
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))
    ok(club.post("settings", {"scoring": {"win": 2}}))
    ok(club.post("awards", {"army": two.id, "points": 2.5, "reason": "Best painted"}))
    assert club.table() == [("Two", 1, 2.5), ("One", 2, 2)]
    assert ok(club.post("end"))["winners"] == [two.id]
    assert error(one.do("change_army", set={"name": "x"})) == (409, "campaign_ended")
    ok(club.post("end", {"on": False}))
    ok(one.do("change_army", set={"name": "x"}))


def test_a_friendly_battle_seals_and_grants_nothing(one, api, owner):
    offered = ok(one.act("challenge"))
    army, before = str(store(owner)), one.read()
    ok(api.post("friendlies/", {"challenge": offered["challenge"], "army": army}))
    assert ok(api.get(f"battles/{offered['id']}/rosters/{one.id}/"))["army"]["name"] == "One"
    for player, fallen in ((one, {one.id: ["aki"]}), (api, {})):
        ok(player.post(f"battles/{offered['id']}/result/", {"winner": 1, "fallen": fallen}))
    assert one.read() == before
    assert api.get(f"battles/{offered['id']}/rosters/{one.id}/").status_code == 404


@pytest.mark.slow
def test_the_board_and_the_standings_take_the_same_few_queries_for_8_and_80_armies(db):
    def counts(armies):
        club = Club()
        for number in range(armies - 2):
            ok(club.post("kept", {"player": f"P{number}", "clan": "uchida"}))
        one = club.join(file=STAFFED)
        club.fight(one, club.join(), fallen=["aki"])
        ok(club.organiser.post(f"rounds/{ok(club.post('rounds', {'pairing': 'swiss'}))['id']}/publish/"))
        boards = [person.pages for person in (club.organiser, one)]
        return [
            *(count_queries(lambda pages=pages: pages.get(f"/campaigns/{club.id}/")) for pages in boards),
            count_queries(lambda: club.get("standings")),
        ]

    few = counts(8)
    assert max(few) <= 15
    assert counts(80) == few


@pytest.mark.django_db(transaction=True)
class TestTwiceAtTheSameMoment:
    @pytest.fixture(autouse=True)
    def _armies(self):
        self.club = Club()
        self.one, self.two = self.club.join("One", STAFFED), self.club.join("Two", army_file(clan="maruyama"))

    def logged(self, code):
        return [event["code"] for event in self.club.chronicle()].count(code)

    def test_a_roll(self):
        ok(self.two.replace(characters=[{"id": "new", "part": "core"}]))
        answers = at_once(*[lambda: self.two.act("edits", {"op": "roll", "character": "new"})] * 4)
        assert (sorted(answer.status_code for answer in answers), self.logged("rolled")) == ([200, 409, 409, 409], 1)

    def test_the_free_character(self):
        at_once(*[lambda: self.two.act("characters", {"part": "clan"})] * 4)
        assert len(self.two.read()["army"]["characters"]) == 1

    def test_a_start(self):
        battles = [self.club.plan(self.one, self.two), self.club.plan(self.two, self.one)]
        for player in (self.one, self.two):
            ok(player.act("submit"))
        answers = at_once(*[lambda b=b: self.club.organiser.post(f"battles/{b}/start/") for b in battles * 2])
        assert (sorted(answer.status_code for answer in answers), self.logged("started")) == ([200, 200, 409, 409], 1)

    def test_a_result(self):
        path = f"battles/{self.club.start(self.one, self.two)}/result/"
        result = {"winner": 0, "fallen": {self.one.id: ["aki"]}}
        answers = at_once(*[lambda who=who: who.post(path, result) for who in (self.club.organiser, self.one) * 2])
        assert ({answer.status_code for answer in answers}, self.logged("won")) == ({200}, 1)
        assert (self.one.limits, self.club.table()[0]) == ((192, 58), ("One", 1, 3))

    def test_joining(self):
        player = Player(UserFactory())
        at_once(*[lambda: self.club.post("entries", {"invite": self.club.invite, "clan": "uchida"}, player)] * 4)
        assert len(ok(Api(player.user).get("armies/"))["results"]) == 1
