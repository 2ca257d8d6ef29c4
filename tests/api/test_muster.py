"""The muster, the collection, and filling a budget from it."""

import pytest

from armybuilder.accounts.models import User

from ..armies import army_file, standard_rules, unit
from ..clients import Pages, error, ok, readable, text_of
from ..factories import PASSWORD, store

COLLECTION = "accounts/me/collection/"


def shortages(api, army):
    return {line["troop"]: line["short"] for line in ok(api.get(f"armies/{army}/muster/"))["troops"] if line["short"]}


def owning(api, **troops):
    base = dict.fromkeys(("ashigaru_spear", "ashigaru_bow", "samurai_spear", "samurai_bow"), 20)
    return ok(api.put(COLLECTION, {"troops": base | troops}))


def test_nothing_is_short_until_a_collection_is_entered_and_then_the_army_stays_legal(api, pages, owner):
    army = store(owner, army_file(unit(5), unit(6, figures=8, part="reinforcement")))
    assert ok(api.get(f"armies/{army}/muster/"))["figures"] == 98
    assert shortages(api, army) == {}
    assert owning(api, cavalry=12) == ok(api.get(COLLECTION))
    assert shortages(api, army) == {"cavalry": 6}
    assert "Cavalry 6 short 18" in pages.text(f"/armies/{army}/")
    assert api.army(army)["report"]["legal"]


def test_a_proposal_says_what_it_would_leave_short(api, pages, army):
    opened = "fill-reinforcement fill-reinforcement-heavy_cavalry"
    assert "short" not in text_of(pages.opened(army, opened))
    owning(api, heavy_cavalry=4)
    # Six riders, and the four fences that make up the change.
    assert "10 short 10 × Heavy cavalry" in text_of(pages.opened(army, opened))


def test_nobody_else_learns_what_is_short(club):
    player = club.join(file=army_file(unit(5)))
    owning(player, cavalry=3)
    owning(club.organiser, cavalry=1)
    assert shortages(player, player.id) == {"cavalry": 7}
    assert shortages(club.organiser, player.id) == {}
    for path in ("print/", "export.pdf"):
        assert "short" not in readable(player.pages.get(f"/armies/{player.id}/{path}"))


@pytest.mark.parametrize("path", ["print/", "export.pdf"])
def test_a_printout_says_what_to_pack(pages, owner, path):
    army = store(owner, army_file(unit(5), unit(6, figures=8), works={"core": {"saku": 3}}))
    text = " ".join(readable(pages.get(f"/armies/{army}/{path}")).replace("<b>", "").split())
    for words in ("What to pack · 98 figures in units", "Cavalry: 18", "Saku fences: 3", "Unit markers: 6"):
        assert words in text


@pytest.mark.parametrize("troops", [{"cavalery": 3}, {"cavalry": -1}, {"cavalry": "3"}])
def test_a_bad_collection_is_refused_and_the_old_one_stays(api, troops):
    before = owning(api, sohei=4)
    assert error(api.put(COLLECTION, {"troops": troops})) == (400, "unreadable")
    assert ok(api.get(COLLECTION)) == before


def test_a_clubs_own_troop_can_be_owned(api, pages, owner):
    rules = standard_rules()
    rules["troops"].append({**rules["troops"][6], "key": "ninja", "label": {"en": "Ninja"}})
    army = store(owner, army_file(unit(5, "ninja"), ruleset=rules))
    owning(api)
    assert pages.fill("/collection/", **{"troops-ninja": "4"}).status_code == 302
    assert shortages(api, army) == {"ninja": 6}


def test_a_guests_collection_comes_along_and_is_in_the_download(api, owner):
    owning(api, sohei=4)
    guest = Pages()
    guest.post("/armies/new/", {"clan": "uchida"})
    guest.fill("/collection/", **{"troops-cavalry": "12", "troops-sohei": "9"})
    guest.post("/sign-in/", {"username": "kenji", "password": PASSWORD})
    troops = User.objects.get(pk=owner.pk).collection["troops"]
    assert (troops["cavalry"], troops["sohei"]) == (12, 4)
    assert '"cavalry": 12' in readable(api.get("accounts/me/data.zip"))


def test_a_proposal_saves_nothing_until_it_is_taken_and_is_one_step_to_undo(api, army):
    before = api.army(army)
    proposals = ok(api.post(f"armies/{army}/fill/", {"budget": "core"}))["proposals"]
    assert [proposal["spent"] for proposal in proposals] == [200, 200, 200]
    assert api.army(army) == before
    [edit] = proposals[0]["edits"]
    assert ok(api.post(f"armies/{army}/edits/", edit))["report"]["core"]["spent"] == 200
    assert error(api.post(f"armies/{army}/edits/", edit)) == (409, "proposal_stale")
    assert ok(api.post(f"armies/{army}/undo/"))["army"] == before["army"]


def test_a_proposal_draws_on_the_troops_that_are_picked_or_owned(api, army):
    def troops(**asked):
        proposals = ok(api.post(f"armies/{army}/fill/", {"budget": "reinforcement", **asked}))["proposals"]
        return {one["troop"] for proposal in proposals for one in proposal["edits"][0]["purchases"]}

    assert troops(troops=["sohei"]) == {"sohei"}
    assert troops(owned_only=True) == set()
    owning(api, cavalry=16)
    assert troops(owned_only=True) == {"cavalry"}
    assert error(api.post(f"armies/{army}/fill/", {"budget": "core", "troops": ["tanks"]})) == (400, "unreadable")


def test_a_starter_rolls_its_officers_except_in_a_campaign(api, army, club):
    starter = ok(api.get(f"armies/{army}/advice/"))["starters"][0]["edit"]
    assert len(ok(api.post(f"armies/{army}/edits/", starter))["army"]["characters"]) == 3
    player = club.join()
    assert error(player.act("edits", starter)) == (409, "roll_not_yours")
    offered = ok(player.get(f"armies/{player.id}/advice/"))["starters"][0]["edit"]
    for officer in ok(player.act("edits", offered))["army"]["characters"]:
        assert officer["rolled"] is None
        report = ok(player.do("roll", character=officer["id"]))["report"]
    assert (report["legal"], report["core"]["spent"], report["reinforcement"]["spent"]) == (True, 200, 50)
