import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template

from armybuilder.rules.corrections import amendments
from armybuilder.rules.looks import COLOURS, CRESTS, Look
from armybuilder.rules.ruleset import RuleSet, standard
from armybuilder.wording.looks import COLOUR_NAMES, CREST_NAMES

from ..clients import error, ok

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
