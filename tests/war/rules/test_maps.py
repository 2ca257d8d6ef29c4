import pytest
from pydantic import ValidationError

from armybuilder.rules.ruleset import Words
from campaigns.war.rules.maps import check_connected, check_map, check_redrawn, japan, theatre_of, whole

from .wars import KISO, picture, placed, refusal


def test_japan_has_64_connected_provinces_in_three_languages_and_credits_its_coast():
    check_map(japan())
    assert len(whole(japan()).steps_from("satsuma")) == 64
    assert all(province.label.ru and province.label.fr and province.path for province in japan().provinces)
    assert "Natural Earth" in japan().credit


def test_neighbours_count_by_sea_too_but_only_within_the_theatre():
    theatre = theatre_of(japan(), ["shima", "mikawa", "totomi"])
    assert theatre.neighbours["shima"] == {"mikawa"}
    assert theatre.steps_from("shima") == {"shima": 0, "mikawa": 1, "totomi": 2}


def test_a_road_runs_both_ways():
    assert whole(picture(placed("ford", borders=("mill",)), placed("mill"))).neighbours["mill"] == {"ford"}


def test_a_theatre_in_pieces_names_what_is_cut_off():
    theatre = theatre_of(japan(), ["yamato", "kai", "suruga", "izu", "noto"])
    assert refusal(check_connected, theatre) == ("theatre_not_connected", {"provinces": ["Yamato", "Noto"]})


def test_a_theatre_has_provinces_and_only_those_of_its_map():
    assert refusal(check_connected, theatre_of(japan(), [])) == ("theatre_empty", {})
    assert refusal(theatre_of, japan(), ["mino", "wessex"]) == ("no_such_province", {"key": "wessex"})


def test_a_province_that_was_held_or_claimed_stays():
    redrawn = theatre_of(japan(), ["owari", "mino", "omi", "echizen", "hida"])
    check_redrawn(KISO, redrawn, ["owari", "omi"])
    assert refusal(check_redrawn, KISO, redrawn, ["owari", "iga"]) == ("provinces_stay", {"provinces": ["Iga"]})


@pytest.mark.parametrize(
    ("provinces", "expected"),
    [
        ([placed("ford", label=Words(en=" "))], ("province_unnamed", {"key": "ford"})),
        ([placed("ford"), placed("ford")], ("province_twice", {"province": "Ford"})),
        ([placed("ford", x=1601)], ("province_off_the_map", {"province": "Ford"})),
        ([placed("ford", borders=("mill",))], ("road_to_nowhere", {"province": "Ford", "key": "mill"})),
        ([placed("ford", sea=("ford",))], ("road_to_nowhere", {"province": "Ford", "key": "ford"})),
    ],
)
def test_a_faulty_map_is_refused(provinces, expected):
    assert refusal(check_map, picture(*provinces)) == expected


@pytest.mark.parametrize("fields", [{"koku": 10}, {"terrain": "swamp"}, {"x": float("nan")}, {"path": "M1 1C2 2Z"}])
def test_a_faulty_province_is_invalid(fields):
    with pytest.raises(ValidationError):
        placed("ford", **fields)
