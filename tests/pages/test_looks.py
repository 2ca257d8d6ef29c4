import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template

from armybuilder.rules.corrections import amendments
from armybuilder.rules.looks import COLOURS, CRESTS, Look, distinct_look
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.wording.looks import COLOUR_NAMES, CREST_NAMES

from ..armies import army_file, unit
from ..clients import Api, error, ok, readable

STYLES = Path(finders.find("looks.css")).read_text()


def crests_on(response):
    assert response.status_code == 200
    return re.findall(r'class="crest tint-(\w+)[^"]*" src="/static/crests/(\w+)', response.text)


def contrast(*colours):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colour", COLOURS)
def test_a_colour_is_the_same_on_paper_and_can_be_read_in_both_themes(colour):
    ground, light = re.search(rf"\.tint-{colour} {{\s+--army: (#\w+);\s+--army-light: (#\w+);", STYLES).groups()
    assert ground == COLOURS[colour]
    assert contrast(ground, "#fffdf9") >= 4.5
    assert contrast(light, "#2c2823") >= 4.5


def test_every_look_and_troop_is_drawn_and_named():
    assert (list(COLOUR_NAMES), tuple(CREST_NAMES)) == (list(COLOURS), CRESTS)
    assert all(finders.find(f"crests/{crest}.svg") for crest in CRESTS)
    for troop in [*standard().troop, "other"]:
        assert finders.find(f"troops/{troop}.svg")
        assert f'url("troops/{troop}.svg")' in STYLES


def test_an_organisers_own_troop_gets_a_banner():
    icons = Template('{% troop_icon "sohei" %}{% troop_icon "ninja" %}').render(Context())
    assert icons == '<i class="troop-icon sohei"></i><i class="troop-icon other"></i>'


def test_a_rule_set_names_a_look_only_where_it_departs():
    rules = standard().model_dump(mode="json")
    assert not {"colour", "crest"} & set(rules["clans"][0])
    rules["clans"][0]["crest"] = "fan"
    changed = RuleSet.model_validate(rules)
    assert [clan.look for clan in changed.clans[:2]] == [Look("red", "fan"), Look("blue", "waves")]
    assert amendments(standard(), changed) == [("clans", "maruyama", "crest", None, "fan")]
    assert amendments(changed, standard()) == [("clans", "maruyama", "crest", "fan", None)]


def test_an_army_has_its_clans_look_until_it_chooses(api, pages, army):
    ok(api.edit(army, "change_army", set={"clan": "uchida"}))
    assert crests_on(pages.get("/armies/")) == [("ochre", "horseshoe")]
    assert ok(api.edit(army, "change_army", set={"colour": "teal", "crest": "moon"}))["army"]["colour"] == "teal"
    assert crests_on(pages.get("/armies/")) == [("teal", "moon")]
    file = ok(api.edit(army, "change_army", set={"colour": None, "crest": None}))["army"]
    assert not {"colour", "crest"} & set(file)


@pytest.mark.parametrize("wanted", [{"colour": "#ff0"}, {"crest": "../other"}, {"crest": 1}])
def test_an_unknown_look_is_refused(api, army, wanted):
    assert error(api.edit(army, "change_army", set=wanted)) == (400, "unreadable")


def looks_in(club):
    return [(entry["colour"], entry["crest"]) for entry in ok(club.get("entries"))["results"]]


def test_two_armies_of_one_clan_differ_in_a_campaign_and_their_files_do_not(club):
    first, second = club.join(), club.join()
    assert looks_in(club) == [("ochre", "horseshoe"), ("purple", "horseshoe")]
    assert "colour" not in second.read()["army"]
    assert crests_on(second.pages.get(f"/armies/{second.id}/print/")) == [("purple", "horseshoe")]
    ok(second.do("change_army", set={"clan": "hayashi"}))
    ok(first.do("change_army", set={"clan": "hayashi", "crest": "fan"}))
    assert looks_in(club) == [("purple", "fan"), ("green", "pines")]


def test_no_two_armies_of_the_largest_campaign_look_alike():
    taken = []
    for _army in range(256):
        taken.append(distinct_look(Look("red", "mountains"), taken))
    assert len(set(taken)) == 256
    assert len({look.colour for look in taken[:12]}) == 12


@pytest.mark.parametrize("path", ["print/", *(f"export.pdf?sheets={s}" for s in ("roster", "opponent", "cards"))])
def test_a_printout_names_the_player_and_the_campaign(club, path):
    player = club.join()
    assert f"{player.user.username} · Kiso" in readable(player.pages.get(f"/armies/{player.id}/{path}"))


def test_a_share_link_prints_neither_name(club):
    player = club.join(file=army_file(unit(5)))
    text = readable(Api().get(f"shared/{ok(player.act('share'))['share']}/export.pdf"))
    assert "U5" in text
    assert "Kiso" not in text
    assert player.user.username not in text
