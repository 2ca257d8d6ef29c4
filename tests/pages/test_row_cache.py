"""A builder row from the cache is the row that would be rendered afresh."""

import random
from unittest import mock

import pytest
from django.utils import translation

from armybuilder.armies import access
from armybuilder.armies.views import builder_context
from armybuilder.armies.views.staff_rows import staff_section
from armybuilder.armies.views.unit_rows import part_sections
from armybuilder.rules.ruleset import standard

from ..armies import army_file, character, standard_rules, unit
from ..clients import ok
from ..club import Club, Player

pytestmark = pytest.mark.slow

RULES = standard()


def file(**more):
    staff = [
        character("aki", "karo", leads=5),
        character("ben", "gunshi"),
        character("cho", "reserve", part="clan"),
        character("dai", "reserve", rolled=None),
    ]
    units = [unit(5), unit(6, "heavy_cavalry", 5), unit(7, part="reinforcement")]
    return army_file(*units, clan="maruyama", characters=staff, works={"core": {"saku": 2}}, **more)


def other_rules():
    rules = standard_rules()
    for entry in (*rules["troops"], *rules["works"], *rules["offices"]):
        entry["label"]["en"] += " (house)"
    return rules


def rows(player, language, opened=()):
    with translation.override(language):
        builder = builder_context.BuilderContext(access.read_army(player.user, player.id), frozenset(opened))
        sections = part_sections(builder)
        return [staff_section(builder)["characters"], *(part["units"] + part["works"] for part in sections)]


def check(player, languages=("en",)):
    for language in languages:
        with mock.patch.object(builder_context, "_ROW_CACHE", {}):
            fresh = rows(player, language)
        assert rows(player, language) == fresh


def alone(owner, **more):
    player = Player(owner)
    player.id = ok(player.post("armies/", file(**more)))["id"]
    return player


def some_edits(choose):
    """One of each kind that a closed row shows."""

    def key_of(entries):
        return choose(entries).key

    number, who = choose([5, 6, 7]), choose(["aki", "ben", "cho"])
    return [
        ("resize_unit", {"unit": number, "by": choose([-1, 1])}),
        ("upgrade_unit", {"unit": number, "upgrade": key_of(RULES.upgrades)}),
        ("change_unit", {"unit": 5, "set": {"name": choose(["Wind", "Rain"]) + str(number)}}),
        ("change_unit", {"unit": number, "set": {"title": choose(["Guard", "Van"])}}),
        ("add_works", {"part": choose(["core", "reinforcement"]), "work": key_of(RULES.works), "by": 1}),
        ("change_character", {"character": "aki", "set": {"name": choose(["Akira", "Jiro"]) + str(number)}}),
        ("change_character", {"character": who, "set": {"office": key_of(RULES.offices)}}),
        ("change_character", {"character": who, "set": {"leads": choose([None, 5, 6])}}),
        ("raise", {"character": who, "characteristic": key_of(RULES.characteristics)}),
        ("buy", {"character": who, "kind": "skill", "key": key_of(RULES.skills)}),
        ("change_rulings", {"set": {"upgrade_price": choose(["rate", "example"])}}),
    ]


def test_over_a_sequence_of_edits_in_two_armies(owner):
    chance = random.Random(12)
    players = [alone(owner), alone(owner, ruleset=other_rules())]
    for player in players:
        check(player, ("en", "ru", "fr"))
    for player in players:
        edits = some_edits(chance.choice) + some_edits(chance.choice)
        chance.shuffle(edits)
        for op, fields in edits:
            assert player.do(op, **fields).status_code in (200, 409)
            check(player)
        assert player.read()["revision"] > len(edits) // 2


def test_under_each_clan_and_ruling(owner):
    player = alone(owner)
    check(player)
    ok(player.do("change_rulings", set={"free_office": False}))
    check(player)
    for clan in RULES.clans:
        ok(player.do("change_army", set={"clan": clan.key}))
        check(player)


def test_through_a_campaign(club):
    staff = [character("aki", "karo", leads=5), character("ben", "gunshi")]
    roster = army_file(unit(5, figures=5), characters=staff, works={"core": {"saku": 1}})
    player = club.join(file=roster)
    check(player)
    club.fight(player, club.join(), fallen=["aki"])
    check(player)
    ok(club.post("rules", {"ruleset": other_rules()}))
    check(player)


def test_while_a_re_roll_waits_for_the_organiser(db):
    player = Club(organisers_roll=True).join(file=army_file(clan="maruyama", characters=[character("aki", "karo")]))
    check(player)
    ok(player.do("favour_reroll", character="aki", characteristic="cunning"))
    check(player)


def test_an_opened_row_is_not_cached(owner):
    player = alone(owner)
    closed = rows(player, "en")
    row_ids = [f"u{key}" for key in player.read()["unit_keys"]]
    assert "".join(rows(player, "en", row_ids)).count('class="panel"') == len(row_ids)
    assert rows(player, "en") == closed
