from itertools import combinations, product
from math import dist
from random import Random

import pytest

from armybuilder.rules.ruleset import Words
from campaigns.war.rules.dealing import propose_theatre
from campaigns.war.rules.geometry import Point, read_outline, short_path
from campaigns.war.rules.holdings import Holdings
from campaigns.war.rules.layout import arrow, lay_out
from campaigns.war.rules.maps import japan, theatre_of, whole
from campaigns.war.rules.situation import Situation

from .wars import KISO, A, B, C, kiso, picture, placed


def collisions(layout):
    found = []
    for one, other in combinations(layout.labels.values(), 2):
        if any(mine.overlaps(theirs) for mine, theirs in product(one.parts, other.parts)):
            found.append((one.name, other.name))
    return found


def out_of_view(layout):
    return [label.name for label in layout.labels.values() if label.box.cut_to(layout.view) != label.box]


def lies_in(point, key):
    return read_outline(KISO.provinces[key].path).holds(point)


@pytest.mark.parametrize("language", ["en", "ru", "fr"])
@pytest.mark.parametrize(("centre", "armies"), [("mino", 2), ("dewa", 3), ("awaji", 4), ("omi", 6), ("mino", 16)])
def test_labels_stand_in_their_provinces_and_do_not_collide(centre, armies, language):
    theatre = propose_theatre(japan(), centre, armies)
    homes = Random(centre).sample(list(theatre.provinces), armies)
    layout = lay_out(japan(), theatre, language, homes)

    assert collisions(layout) == out_of_view(layout) == []
    for key, province in theatre.provinces.items():
        label = layout.labels[key]
        assert (label.name, len(label.pips), label.leader_to) == (province.label.read(language), province.koku, None)
        assert read_outline(province.path).holds(label.crest_at)


def test_a_small_theatre_can_be_read_on_a_phone_and_shows_its_surroundings():
    layout = lay_out(japan(), KISO, "ru")
    assert layout.font_size * 360 / layout.view.width > 10
    assert "hida" in layout.surroundings
    assert {"mino", "satsuma"}.isdisjoint(layout.surroundings)


def test_between_outlines_only_the_sea_routes_are_drawn():
    theatre = theatre_of(japan(), ["ise", "shima", "mikawa"])
    assert lay_out(japan(), theatre, "en").roads == ((theatre.provinces["shima"].at, theatre.provinces["mikawa"].at),)


def test_on_a_picture_crests_stand_on_the_points_and_roads_join_them():
    map_ = picture(placed("ford", 0, 0, borders=("mill",)), placed("mill", 300, 40, borders=("ford",)))
    layout = lay_out(map_, whole(map_), "ru")
    assert [layout.labels[key].crest_at for key in ("ford", "mill")] == list(*layout.roads) == [(0, 0), (300, 40)]
    assert out_of_view(layout) == []


@pytest.mark.parametrize(("size", "spread"), [(1, 0), (40, 0), (40, 1200), (300, 1200)])
def test_however_crowded_a_picture_is_its_labels_do_not_collide(size, spread):
    chance = Random(size)
    provinces = []
    for number in range(size):
        label = Words(ru="Щ" * chance.choice([1, 5, 8, 80]))
        x, y = chance.randint(0, spread), chance.randint(0, spread)
        provinces.append(placed(f"p{number}", x, y, label=label, koku=chance.randint(0, 9)))
    map_ = picture(*provinces)
    layout = lay_out(map_, whole(map_), "ru", [province.key for province in provinces[::3]])

    assert collisions(layout) == out_of_view(layout) == []
    for province in provinces:
        label = layout.labels[province.key]
        assert (label.leader_to or label.crest_at) == province.at


def test_an_arrow_runs_from_bordering_land_into_the_claim_and_misses_the_one_coming_back():
    layout = lay_out(japan(), KISO, "en")
    there, back = arrow(layout, kiso(), A, "omi"), arrow(layout, kiso(), B, "mino")
    assert lies_in(there.start, "mino")
    assert lies_in(there.head[0], "omi")
    assert not layout.labels["omi"].parts[1].holds(there.head[0])
    assert min(dist(there.start, back.head[0]), dist(back.start, there.head[0])) > there.width


def test_an_army_with_no_land_comes_from_above():
    drawn = arrow(lay_out(japan(), KISO, "en"), kiso(), C, "mino")
    assert (lies_in(drawn.head[0], "mino"), drawn.start.y < drawn.head[0].y) == (True, True)


def test_on_a_picture_an_arrow_follows_the_road():
    map_ = picture(placed("ford", 100, 100, borders=("mill",)), placed("mill", 700, 100))
    situation = Situation(whole(map_), Holdings({"ford": A}, {}), {})
    layout = lay_out(map_, situation.theatre, "en")
    drawn = arrow(layout, situation, A, "mill")
    assert 100 < drawn.start.x < drawn.end.x < drawn.head[0].x < 700
    assert dist(drawn.head[0], Point(700, 100)) < 2 * layout.font_size


def test_a_short_path_steps_from_corner_to_corner():
    assert short_path("M1.5 2L3 1.9L3 7ZM9 9L8 9L8 8Z") == "M1.5 2l1.5-0.1 0 5.1zM9 9l-1 0 0-1z"
