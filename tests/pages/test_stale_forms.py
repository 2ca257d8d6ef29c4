"""A form that was opened before someone else saved never overwrites what they saved."""

import re
from functools import partial

import pytest

from armybuilder.rules.ruleset import standard
from battles.referee.system import CHARACTERISTICS

from ..armies import army_file, character, unit
from ..clients import at_once, error, fields_of, ok, text_of
from ..factories import PASSWORD
from ..permissions import MATRIX

STALE = "Nothing is saved yet"
MODIFIERS = dict(zip(CHARACTERISTICS, standard().characters.modifiers, strict=True))
ROLLED = {"characteristics": {key: 3 + modifier for key, modifier in MODIFIERS.items()}, "modifiers": MODIFIERS}


def save(pages, path, page, **changes):
    """Sends a page that was opened earlier, and applies the preview if there is one."""
    response = pages.post(path, {**page, **changes})
    if key := re.search(r'name="apply"\s+value="(\w+)"', response.text):
        return pages.post(path, {**fields_of(response), "apply": key[1]})
    return response


@pytest.fixture
def scene(club):
    """A finished battle, and a started one with a duel set up."""
    staff = army_file(characters=[character("aki", office="karo", rolled=ROLLED), character("ben", office="gunshi")])
    one, other, third, fourth = club.join("One", staff), club.join("Other"), club.join("Third"), club.join("Fourth")
    ok(club.post("referee/system", {"system": "percentile"}))
    fought, started = club.fight(one, other), club.start(third, fourth)
    fighters = [{"army": third.id}, {"army": fourth.id}]
    encounter = ok(club.organiser.post(f"battles/{started}/encounters/", {"fighters": fighters}))["id"]
    round_id = ok(club.get("rounds"))["results"][0]["id"]
    scenario = ok(club.post("scenarios", {"name": "Dawn"}))["id"]
    team = ok(club.post("teams", {"name": "East"}))["id"]
    own = ok(club.post("kept", {"player": "Guest", "clan": "uchida"}))["army"]
    own_battle = ok(club.post("battles", {"sides": [[own], [club.join("Fifth").id]]}))["id"]
    ok(club.organiser.post(f"battles/{own_battle}/record/", {"winner": 0, "date": "2026-01-01"}))
    return {"own": own, "own_battle": own_battle, "team": team, "club": club.id, "army": one.id,
            "third": third.id, "fought": fought, "started": started,
            "encounter": encounter, "round": round_id, "scenario": scenario}  # fmt: skip


# For each form that edits what is stored: its address, a field with two new values, and a second field with one.
EDITING = {
    "describe_battle": ("/battles/{started}/details/", "report", "A rout", "A siege", "place", "Narai"),
    "describe_round": ("/rounds/{round}/details/", "name", "Spring", "Autumn", "date", "2027-03-01"),
    "campaign_settings": ("/campaigns/{club}/settings/", "win", "4", "5.5", "name", "Ina"),
    "edit_scenario": ("/campaigns/{club}/scenarios/{scenario}/edit/", "name", "Dusk", "Noon", "briefing", "Fog"),
    "edit_team": ("/campaigns/{club}/teams/{team}/", "name", "West", "North", "armies", "{army}"),
    "edit_province": ("/campaigns/{club}/map/provinces/omi/edit/", "koku", "4", "5", "name", "Biwa"),
    "edit_front": ("/campaigns/{club}/front/", "introduction", "Spring", "Autumn", "listed", "on"),
    "write_report": ("/battles/{own_battle}/reports/{own}/", "text", "A rout", "A siege", "honour", "unit:1"),
    "rewards": ("/campaigns/{club}/rewards/", "loss", "4", "5.5", "koku", "1"),
    "adjust_limits": ("/armies/{army}/limits/", "core", "7", "9", "reinforcement", "2"),
    "collection": ("/collection/", "troops-cavalry", "12", "18", "works-saku", "4"),
    "edit_rules": ("/campaigns/{club}/rules/budgets/", "0.core", "210", "220", "0.reinforcement", "60"),
    "correct_result": ("/battles/{fought}/correct/", "lost-{army}-1", "2", "3", "fallen-{army}", "aki"),
    "correct_roll": ("/armies/{army}/correct-roll/?character=aki", "die-command", "1 1", "2 1", "trait-0", "calm"),
    "house_table": ("/campaigns/{club}/referee/percentile/sword/", "q-sword-level", "3", "4", "q-sword-severity", "9"),
    "edit_sheet": ("/armies/{army}/sheets/percentile/edit/?character=aki", "q-dodge", "31", "32", "q-stabilised", "on"),
    "starting_sheet": ("/encounters/{encounter}/fighters/0/sheet/", "q-dodge", "31", "32", "q-weapon", "spear"),
    "set_numbers": ("/encounters/{encounter}/fighters/0/numbers/", "q-strokes", "1", "2", "q-crosses", "1"),
}
# These have tests of their own below.
ALSO_EDITING = {"report_result", "set_email", "choose_scenario"}
# These have theirs in tests/war/.
ALSO_EDITING |= {"set_up_map", "draw_map", "orders", "orders_deadline", "battle_claims"}
# This has its own in tests/times/.
ALSO_EDITING |= {"propose_times"}
# These have one field each, and their tests in tests/story/.
ALSO_EDITING |= {"write_dispatch", "edit_photo"}
# These show nothing that is stored: they make something new, or ask for a reason or a password.
NOT_EDITING = {
    "account", "sign_up", "sign_in", "change_password", "delete_account", "forgotten_password", "reset_password",
    "found_campaign", "join", "add_organiser", "keep_army", "adopt_army", "award", "new_round", "plan_battle",
    "swap_armies", "submit", "return_roster", "waive", "table_dice", "reopen_lock", "apply_copy", "record_battle",
    "forfeit", "cancel_battle", "accept_challenge", "new_encounter", "battle_encounter", "calculator", "upkeep",
    "pass_days", "import", "import_into", "pair_again", "new_scenario", "scenario_picture", "scouting_die",
    "new_team", "map_picture", "cede", "give_gift", "campaign_photos", "battle_photos", "army_photos", "next_season",
    "public_ask", "add_webhook", "confirm_email", "unsubscribe", "notices_by_mail",
}  # fmt: skip


def test_every_form_page_is_tried_here_or_edits_nothing():
    form_pages = {name for name, method in MATRIX if method == "POST" and (name, "GET") in MATRIX and ":" not in name}
    assert form_pages == EDITING.keys() | ALSO_EDITING | NOT_EDITING


@pytest.mark.parametrize("name", EDITING)
@pytest.mark.thorough
def test_other_fields_are_merged_and_the_same_field_comes_back_with_both_values(club, scene, name):
    path, field, theirs, mine, other_field, other_value = (part.format(**scene) for part in EDITING[name])
    pages = club.organiser.pages
    opened = [{**fields_of(pages.get(path)), "reason": "A slip"} for _ in range(3)]

    assert save(pages, path, opened[0], **{field: theirs}).status_code == 302
    assert save(pages, path, opened[1], **{other_field: other_value}).status_code == 302
    stored = fields_of(pages.get(path))
    assert (stored[field], stored[other_field]) == ([theirs], [other_value])

    conflict = save(pages, path, opened[2], **{field: mine})
    assert STALE in text_of(conflict)
    assert f"meanwhile to “{theirs[0]}" in text_of(conflict)
    assert (fields_of(conflict)[field], fields_of(conflict)[other_field]) == ([mine], [other_value])
    assert fields_of(pages.get(path))[field] == [theirs]

    assert save(pages, path, fields_of(conflict)).status_code == 302
    stored = fields_of(pages.get(path))
    assert (stored[field], stored[other_field]) == ([mine], [other_value])


def test_an_old_page_does_not_bring_an_old_scenario_back(club):
    battle = club.plan(club.join(), club.join(), scenario="raid")
    pages, path = club.organiser.pages, f"/battles/{battle}/scenario/"
    old = fields_of(pages.get(path))
    pages.fill(path, scenario="field_battle")
    assert pages.post(path, {**old, "attacker": "1"}).status_code == 302
    shown = ok(club.organiser.get(f"battles/{battle}/"))
    assert (shown["scenario"], shown["attacker"]) == ("field_battle", 1)


def test_an_old_page_does_not_bring_an_old_address_back(pages, owner):
    old = {**fields_of(pages.get("/account/email/")), "password": PASSWORD}
    assert pages.post("/account/email/", {**old, "email": "new@example.org"}).status_code == 302
    assert pages.post("/account/email/", old).status_code == 302
    owner.refresh_from_db()
    assert owner.email == "new@example.org"


def test_what_is_left_alone_stays_to_the_second_and_the_last_space(club):
    battle = club.plan(club.join(), club.join())
    [round_] = ok(club.get("rounds"))["results"]
    ok(club.organiser.post(f"battles/{battle}/details/", {"report": "    code\nand a line "}))
    ok(club.organiser.post(f"rounds/{round_['id']}/details/", {"deadline": "2027-03-01T10:20:30Z"}))
    pages = club.organiser.pages
    pages.fill(f"/battles/{battle}/details/", place="Narai", report="    code\r\nand a line ")
    pages.fill(f"/rounds/{round_['id']}/details/", name="Spring")
    [round_] = ok(club.get("rounds"))["results"]
    assert (round_["name"], round_["deadline"]) == ("Spring", "2027-03-01T10:20:30Z")
    assert (round_["battles"][0]["place"], round_["battles"][0]["report"]) == ("Narai", "    code\nand a line ")


@pytest.mark.django_db(transaction=True)
def test_two_who_save_the_same_field_at_one_moment_do_not_both_win(club):
    one, two = club.join(), club.join()
    path = f"/battles/{club.plan(one, two)}/details/"
    sends = []
    for player, place in ((one, "Narai"), (two, "Suhara")):
        pages = player.pages
        sends.append(partial(pages.post, path, {**fields_of(pages.get(path)), "place": place}))
    assert sorted(response.status_code for response in at_once(*sends)) == [200, 302]


def test_a_button_on_a_page_from_before_an_upgrade_does_nothing(club):
    path = f"/campaigns/{club.id}/"
    answer = club.organiser.pages.post(f"{path}end/", {"wish": '{"on": false}', "next": path}, follow=True)
    assert "This page is out of date" in text_of(answer)
    assert ok(club.get(""))["ended"] is False


@pytest.mark.slow
class TestTheResult:
    @pytest.fixture(autouse=True)
    def _battle(self, club):
        staff = army_file(characters=[character("aki", office="karo"), character("ben", office="gunshi")])
        self.one, self.two, self.organiser = club.join("One", staff), club.join("Two"), club.organiser
        self.battle = club.start(self.one, self.two)
        self.path = f"/battles/{self.battle}/result/"
        self.fallen, self.lost = f"fallen-{self.one.id}", f"lost-{self.one.id}-1"

    def read(self):
        return ok(self.organiser.get(f"battles/{self.battle}/"))

    def test_deciding_keeps_a_death_that_was_saved_meanwhile(self):
        opened = fields_of(self.organiser.pages.get(self.path))
        self.one.pages.fill(self.path, winner="0", **{self.fallen: "aki"})
        assert self.organiser.pages.post(self.path, {**opened, "winner": "0", self.fallen: "ben"}).status_code == 302
        assert self.read()["sides"][0][0]["fallen_names"] == ["Aki", "Ben"]

    def test_a_winner_who_was_shown_is_never_swapped_for_one_who_was_not(self):
        self.one.pages.fill(self.path, winner="0")
        opened = fields_of(self.two.pages.get(self.path))
        self.one.pages.fill(self.path, winner="draw")
        again = self.two.pages.post(self.path, opened)
        assert "meanwhile to “A draw”" in text_of(again)
        assert (fields_of(again)["winner"], self.read()["state"]) == (["0"], "started")

    @pytest.mark.parametrize("answer", [{"winner": "1"}, {"winner": "0", "dispute": "on"}])
    def test_a_dispute_is_shown_again_and_outlasts_a_second_save(self, answer):
        self.one.pages.fill(self.path, winner="0")
        self.two.pages.fill(self.path, comment="They fled", **answer)
        shown = fields_of(self.two.pages.get(self.path))
        assert {name: shown[name] for name in answer} == {name: [value] for name, value in answer.items()}
        assert self.two.pages.fill(self.path).status_code == 302
        battle = self.read()
        assert (battle["disputed"], battle["sides"][1][0]["claim"]["comment"]) == (True, "They fled")

    @pytest.mark.parametrize("late", [{"lost-{}-1": "3"}, {"general-{}": "on"}, {"fallen-{}": "aki"}])
    def test_what_comes_after_the_final_result_is_refused_and_stays_on_the_page(self, late):
        late = {name.format(self.one.id): value for name, value in late.items()}
        opened = fields_of(self.one.pages.get(self.path))
        ok(self.organiser.post(f"battles/{self.battle}/result/", {"winner": 0}))
        again = self.one.pages.post(self.path, {**opened, "winner": "0", **late})
        assert "nothing more is saved" in text_of(again)
        assert {name: fields_of(again)[name][0] for name in late} == late

    def test_late_losses_are_refused_in_the_api_too_but_a_repeat_is_not(self):
        path, said = f"battles/{self.battle}/result/", {"winner": 0, "losses": {self.one.id: {"1": 3}}}
        ok(self.organiser.post(path, said))
        ok(self.one.post(path, said))
        assert error(self.one.post(path, {**said, "losses": {self.one.id: {"1": 4}}})) == (409, "battle_finished")
        assert error(self.one.post(path, {**said, "dispute": True})) == (409, "battle_finished")

    def test_it_says_when_the_counters_differ_from_the_claim(self):
        table = f"battles/{self.battle}/table/{self.one.id}/"
        ok(self.one.post(table, {"counters": {"figures:1": {"value": 18}}}))
        self.one.pages.fill(self.path, winner="0")
        assert "differ" not in self.one.pages.text(self.path)
        ok(self.one.post(table, {"counters": {"figures:1": {"value": 15}, "fell:aki": {"value": 1}}}))
        for person in (self.one, self.organiser):
            assert re.search(r"They say: † Aki; #1.*: −5\.", person.pages.text(self.path))

    def test_losses_typed_for_a_unit_that_is_gone_are_not_dropped_in_silence(self, club):
        three, four = club.join("Three", army_file(unit(5))), club.join("Four")
        path = f"/battles/{club.plan(three, four)}/record/"
        opened = fields_of(self.organiser.pages.get(path))
        ok(three.do("remove_unit", unit=5))
        assert STALE in text_of(self.organiser.pages.post(path, {**opened, "winner": "0", f"lost-{three.id}-5": "2"}))
