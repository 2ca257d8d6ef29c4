"""What a page offers, and how it explains itself."""

import re

import pytest
from django.utils import translation

from battles.encounters.wording import Voice
from battles.referee.mass_battle import SYSTEM as MASS_BATTLE
from battles.referee.mass_battle.risks import risk
from battles.referee.systems import SYSTEMS

from ..clients import Api, Pages, ok
from .encounters import FIGHTERS, STRIKE, set_up
from .playing import engine_of

RAISES = ("0", "1", "2", "3", "4", "5", "6")


def begun(owner, system):
    """Somebody is to act."""
    table = set_up(owner, system)
    while not table.read()["awaited"]:
        ok(table.step(table.read()["offers"][0]["action"]))
    return table


def choices(encounter, name):
    [option] = [option for option in encounter["options"] if option["name"] == name]
    return tuple(choice["value"] for choice in option["choices"])


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_term_is_explained_in_every_language(key):
    system, meanings = SYSTEMS[key], set()
    assert set(system.terms) <= set(system.words)
    for language in ("en", "ru", "fr"):
        with translation.override(language):
            meanings.update(entry.meaning for entry in Voice(system).glossary())
    assert len(meanings) == 3 * len(system.glossary)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_term_on_a_page_leads_to_its_meaning(owner, system):
    table = begun(owner, system)
    assert all(option["term"] for option in table.read()["options"] if option["name"] not in ("who", "target"))
    before = Pages(owner).get(f"/encounters/{table.id}/").text
    ok(table.post("run"))
    page = before + Pages(owner).get(f"/encounters/{table.id}/").text
    linked, explained = (set(re.findall(f'{start}term-(\\w+)"', page)) for start in ('href="#', 'id="'))
    assert {"playing", "dice"} < linked <= explained
    assert {entry["term"] for entry in ok(Api().get(f"systems/{system}/"))["glossary"]} == explained


@pytest.mark.parametrize("system", SYSTEMS)
def test_giving_up_is_asked_about_first(owner, system):
    table = begun(owner, system)
    asked = {offer["action"]["do"] for offer in table.read()["offers"] if offer["confirm"]}
    assert asked == {"concede" if system == "mass_battle" else "give_up"}
    assert "Only the referee can take this back." in Pages(owner).get(f"/encounters/{table.id}/").text


@pytest.mark.parametrize(
    ("query", "most"), [("", 3), ("?stance=full_attack", 5), ("?moves=true", 2), ("?void_spent=void_skill", 4)]
)
def test_only_the_raises_that_are_allowed_are_offered(duel, query, most):
    assert choices(duel.read(query), "raises") == RAISES[: most + 1]
    too_many = duel.read(f"{query or '?'}&raises=10")
    assert (too_many["offers"][0]["action"]["do"], too_many["offers"][0]["action"]["raises"]) == ("strike", most)


def test_the_unskilled_are_offered_no_raise_of_any_kind(owner):
    table = set_up(owner, fighters=[{**FIGHTERS[0], "sheet": {"weapon_skill": 0}}, FIGHTERS[1]])
    now = ok(table.step({"do": "initiative"}, dice=[9, 9, 9, 1, 2, 2, 2, 1]))
    assert (choices(now, "raises"), choices(now, "void_spent")) == (("0",), ("no_void", "void_dice", "void_skill"))
    assert choices(table.read("?moves=true"), "void_spent") == ("no_void", "void_skill")


def test_a_positions_risk_is_what_its_dice_give():
    sheet = MASS_BATTLE.engine.kinds.sheet(perception=1, battle=0, water=1, earth=1)
    battle = engine_of(MASS_BATTLE, sheet, sheet)
    battle.state.fighters[0].wounds = 4
    # He cannot reach 20, so his score is the die − 1: 2 wound dice up to 11, then 1 up to 19, with H from 16.
    # 16 more wounds put him Out, which 15 of the 100 throws of two dice do.
    two_dice, one_die, heroic = 0.92, 0.07, 0.04
    assert risk(battle.field, 0, "engaged") == pytest.approx((5.5 * (2 * two_dice + one_die), two_dice * 0.15, heroic))


@pytest.mark.parametrize(
    ("tables", "aim", "damage"),
    [
        ({}, {}, "12 − 4 armour = 8"),
        ({"hit_locations": True}, {"location": "head"}, "(12 − 4 armour) × 2 (Head) = 16"),
    ],
)
def test_fuzions_damage_line_has_the_armour_and_the_location(owner, tables, aim, damage):
    table = set_up(owner, "fuzion", tables=tables)
    ok(table.step({"do": "next_phase"}, dice=[6, 6, 6, 1, 1, 1]))
    now = ok(table.step({**STRIKE, **aim}, dice=[5, 5, 5] + [2] * 6, roll_rest=True))
    assert f"Damage to Shiro: {damage}." in [line["text"] for line in now["steps"][-1]["lines"]]
