import json

import pytest

from armybuilder.armies.models import Army, ImportedBattles
from armybuilder.rules import limits

from ..armies import army_file, character, red_maple, standard_rules, unit
from ..clients import Api, error, ok
from ..factories import store


def put(api, army, file):
    return api.put(f"armies/{army}/", file, If_Match=api.get(f"armies/{army}/")["ETag"])


def names(api, query=""):
    return [row["army"]["name"] for row in ok(api.get(f"armies/{query}"))["results"]]


@pytest.mark.parametrize(
    ("language", "says"), [("en", "0.25 over its limit of 200"), ("ru", "0,25"), ("fr-CA,fr;q=0.9", "Noyau")]
)
def test_validate_needs_no_account_and_follows_the_language(db, language, says):
    file = army_file(works={"core": {"saku": 801}})
    report = ok(Api().post("validate/", file, Accept_Language=language))
    assert (report["legal"], report["core"]) == (False, {"spent": 200.25, "limit": 200})
    assert says in report["problems"][0]["message"]


def test_an_illegal_draft_saves_and_reads_back(api):
    made = api.post("armies/", army_file(unit(4, figures=99)))
    assert made.status_code == 201
    read = api.get(made["Location"].removeprefix("/api/v1/"))
    assert (read.json(), read["ETag"]) == (made.json(), made["ETag"])
    assert read.json()["report"]["legal"] is False


def test_a_stored_army_is_whole_and_priced_like_its_file(api):
    file = {**red_maple(), "ruleset": standard_rules(), "rulings": {"free_office": False}, "adjustments": {"core": 0.1}}
    stored = api.army(ok(api.post("armies/", file))["id"])
    assert stored["report"] == ok(api.post("validate/", file)) == ok(api.post("validate/", stored["army"]))
    assert stored["army"]["ruleset"] == file["ruleset"]
    assert [battle["fallen"] for battle in stored["army"]["battles"]] == [["akira"], ["fumio"]]


def test_sending_back_what_was_read_changes_nothing(api, owner):
    army = store(owner, {**red_maple(), "units": [unit(1), unit(1)], "ruleset": standard_rules()})
    before = api.army(army)
    assert ok(put(api, army, before["army"])) == before


def test_edits_do_not_copy_the_earlier_battles(api, owner):
    army = store(owner, red_maple())
    assert len(ok(api.edit(army, "change_army", set={"name": "New"}))["army"]["battles"]) == 2
    assert ImportedBattles.objects.count() == 1


def test_two_tabs_cannot_overwrite_each_other(api, army):
    tag = api.get(f"armies/{army}/")["ETag"]
    assert error(api.put(f"armies/{army}/", army_file(name="A"))) == (428, "if_match_required")
    first = api.put(f"armies/{army}/", army_file(name="B"), If_Match=f"W/{tag}")
    assert (first.status_code, first["ETag"] != tag) == (200, True)
    assert error(api.put(f"armies/{army}/", army_file(name="C"), If_Match=tag)) == (412, "stale")
    assert api.army(army)["army"]["name"] == "B"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (army_file(unit(5, "tank")), (400, "unreadable")),
        (b"{", (400, "unreadable")),
        (None, (400, "unreadable")),
        pytest.param(b" " * (limits.FILE_BYTES + 1), (413, "too_large"), id="large"),
    ],
)
def test_bad_input_changes_nothing(api, army, body, expected):
    before = api.army(army)
    assert error(put(api, army, body)) == error(api.post("armies/", body)) == expected
    assert (api.army(army), Army.objects.count()) == (before, 1)


def test_nothing_is_stored_that_could_not_be_sent_back(api):
    battle = {"units": [unit(n) for n in range(1, 201)], "characters": [character(str(n)) for n in range(100)]}
    raw = json.dumps(army_file(battles=[battle] * 50), separators=(",", ":")).encode()
    assert len(raw) < limits.FILE_BYTES
    assert error(api.post("armies/", raw)) == (413, "army_too_big")
    assert not Army.objects.exists()


def test_a_repeated_request_acts_once_and_answers_the_same(api, stranger):
    first, second = (api.post("armies/", army_file(), Idempotency_Key="one") for _ in range(2))
    assert (second.status_code, second.content, second["ETag"]) == (201, first.content, first["ETag"])
    assert error(api.post("armies/", army_file(name="Other"), Idempotency_Key="one")) == (409, "key_reused")
    assert Army.objects.count() == 1
    assert ok(Api(stranger).post("armies/", army_file(), Idempotency_Key="one"))["id"] != first.json()["id"]


def test_a_failed_request_can_be_tried_again_with_its_key(api):
    assert api.post("armies/", {}, Idempotency_Key="one").status_code == 400
    assert api.post("armies/", army_file(), Idempotency_Key="one").status_code == 201


def test_lists_are_paged_and_private(api, owner, stranger):
    for number in range(26):
        store(owner, army_file(name=str(number)))
    store(stranger)
    first, second = ok(api.get("armies/")), ok(api.get("armies/?page=2"))
    assert (len(first["results"]), first["previous"], first["next"][-7:]) == (25, None, "?page=2")
    assert ([row["army"]["name"] for row in second["results"]], second["next"]) == (["0"], None)
    assert error(api.get("armies/?page=3")) == (404, "not_found")


def test_search_folds_cyrillic_and_knows_clans(api, owner):
    store(owner, army_file(name="Зелёные Стрелы", clan="hayashi"))
    store(owner, army_file(name="100%"))
    assert names(api, "?q=%D0%97%D0%95%D0%9B%D0%95%D0%9D") == names(api, "?q=hayashi+u1") == ["Зелёные Стрелы"]
    assert names(api, "?q=%25%00") == ["100%"]


def test_archive_and_delete_have_a_way_back(api, army):
    assert ok(api.post(f"armies/{army}/archive/"))["shelf"] == "archived"
    assert (names(api), names(api, "?shelf=archived")) == ([], ["Test army"])
    assert api.delete(f"armies/{army}/").status_code == 204
    assert error(api.get(f"armies/{army}/")) == (404, "not_found")
    assert names(api, "?shelf=deleted") == ["Test army"]
    assert ok(api.post(f"armies/{army}/restore/"))["shelf"] == "active"
    assert names(api) == ["Test army"]


def test_a_copy_is_equal_and_apart(api, owner):
    army = store(owner, {**red_maple(), "name": "? / & : # %" * 7})
    copy = ok(api.post(f"armies/{army}/duplicate/"))
    assert copy["report"] == api.army(army)["report"]
    assert (len(copy["army"]["name"]), copy["army"]["name"][-6:]) == (80, "(copy)")
    ok(api.edit(copy["id"], "remove_unit", unit=copy["unit_keys"][0]))
    assert len(api.army(army)["army"]["units"]) == 11


def test_an_account_has_a_limit(api, army, monkeypatch):
    monkeypatch.setattr(limits, "ARMIES_PER_ACCOUNT", 1)
    assert error(api.post("armies/new/", {"clan": "uchida"})) == (409, "too_many_armies")
    api.delete(f"armies/{army}/")
    ok(api.post("armies/new/", {"clan": "uchida"}))
    assert error(api.post(f"armies/{army}/restore/")) == (409, "too_many_armies")


def test_wrong_addresses_and_methods_get_the_error_shape(api):
    assert error(api.get("armies/7/")) == error(api.get("nothing")) == (404, "not_found")
    assert error(api.delete("armies/")) == (405, "method_not_allowed")
    assert api.get("armies/", Accept="text/html").status_code == 200
