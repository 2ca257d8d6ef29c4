import pytest

from armybuilder.rules.character_names import name_lists

from ..armies import army_file, unit
from ..clients import Api, at_once, error, ok
from ..factories import UserFactory, store


def test_hiring_rolls_and_charges(api, army):
    response = api.post(f"armies/{army}/characters/", {"name": "Akira", "part": "reinforcement"})
    stored = api.army(army)
    assert response.status_code == 201
    assert response.json() == {"character": stored["army"]["characters"][0], "revision": 2}
    assert sorted(response.json()["character"]["rolled"]["modifiers"].values()) == [-1, -1, 0, 0, 1, 1]
    assert stored["report"]["reinforcement"]["spent"] == 4


def test_suggested_names_follow_the_language(api):
    army = ok(api.post("armies/new/", {"clan": "hayashi"}, Accept_Language="ru"))
    hired = ok(api.post(f"armies/{army['id']}/characters/", {"part": "core"}, Accept_Language="ru"))
    family, given = hired["character"]["name"].split()
    assert army["army"]["units"][0]["name"] == "Яри"
    assert family in [name.cyrillic for name in name_lists().family]
    assert given in [name.cyrillic for name in name_lists().men]


def test_undo_and_redo_walk_the_whole_line(api, army):
    def step(way):
        return ok(api.post(f"armies/{army}/{way}/"))["army"]["name"]

    for name in "BC":
        api.edit(army, "change_army", set={"name": name})
    assert [step(way) for way in ("undo", "undo", "redo", "redo", "undo")] == ["B", "Test army", "B", "C", "B"]
    api.edit(army, "change_army", set={"name": "D"})
    assert error(api.post(f"armies/{army}/redo/")) == (409, "nothing_to_redo")
    assert [step("undo"), step("undo")] == ["B", "Test army"]
    assert error(api.post(f"armies/{army}/undo/")) == (409, "nothing_to_undo")


def test_undo_does_not_take_back_an_unseen_change(api, army):
    api.edit(army, "change_army", set={"name": "B"})
    assert error(api.post(f"armies/{army}/undo/", {"revision": 1})) == (409, "undo_is_stale")


@pytest.mark.parametrize("edit", [{"op": "fly"}, {"op": []}, [], {"op": "add_unit", "part": "core", "troop": "tank"}])
def test_bad_edits(api, army, edit):
    assert error(api.post(f"armies/{army}/edits/", edit)) == (400, "unreadable")
    assert api.army(army)["revision"] == 1


def test_advice_can_be_sent_back_as_it_is(api, owner):
    army = store(owner, army_file(unit(5, "heavy_cavalry", 11), unit(6)))
    advice = ok(api.get(f"armies/{army}/advice/"))
    assert [fix["message"] for fix in advice["fixes"]] == ["#5 U5: make it 10"]
    assert [reminder["number"] for reminder in advice["reminders"]] == [6]
    assert ok(api.post(f"armies/{army}/edits/", advice["fixes"][0]["edit"]))["report"]["legal"]
    assert ok(api.post(f"armies/{army}/edits/", advice["suggestions"][0]["edit"]))["report"]["legal"]


def test_the_rules_follow_the_army(api, army):
    api.edit(army, "change_rulings", set={"upgrade_price": "example"})
    own, standard = (str(ok(api.get(path))["chapters"][0]) for path in (f"armies/{army}/rules/", "rules/"))
    assert "10 × Samurai, spears pay 8" in own
    assert "10 × Samurai, spears pay 4" in standard


@pytest.mark.django_db(transaction=True)
class TestAtTheSameMoment:
    @pytest.fixture(autouse=True)
    def _army(self):
        self.api = Api(UserFactory())
        self.army = store(self.api.user, army_file(unit(5)))

    def test_no_edit_is_lost(self):
        key = self.api.army(self.army)["unit_keys"][4]
        answers = at_once(*[lambda: self.api.edit(self.army, "resize_unit", unit=key, by=1)] * 8)
        assert sorted(ok(answer)["revision"] for answer in answers) == list(range(2, 10))
        assert self.api.army(self.army)["army"]["units"][4]["figures"] == 18

    def test_one_key_hires_once(self):
        path = f"armies/{self.army}/characters/"
        answers = at_once(*[lambda: self.api.post(path, {"part": "core"}, Idempotency_Key="k")] * 6)
        assert len({(answer.status_code, answer.content) for answer in answers}) == 1
        assert len(self.api.army(self.army)["army"]["characters"]) == 1

    def test_one_put_wins(self):
        path = f"armies/{self.army}/"
        tag = self.api.get(path)["ETag"]
        answers = at_once(*[lambda: self.api.put(path, army_file(name="Mine"), If_Match=tag)] * 6)
        assert sorted(answer.status_code for answer in answers) == [200] + [412] * 5

    def test_guesses_in_parallel_gain_nothing(self):
        answers = at_once(*[lambda: Api().post("tokens/", {"username": "x", "password": "y"})] * 8)
        assert sorted(answer.status_code for answer in answers) == [401] * 5 + [429] * 3
