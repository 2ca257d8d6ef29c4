import pytest

from ..clients import ok
from ..club import Club


@pytest.mark.parametrize(
    ("kind", "switched_on"),
    [("rounds", []), ("scenarios", ["scenarios", "plans"]), ("war", ["scenarios", "plans", "map"])],
)
def test_its_kind_says_what_is_switched_on(pages, api, kind, switched_on):
    founded = pages.fill("/campaigns/new/", name="Kiso", kind=kind)
    campaign = ok(api.get(founded["Location"].removeprefix("/")))
    assert [name for name in ("scenarios", "plans", "map") if campaign[name]] == switched_on


@pytest.mark.parametrize("fights_first", [False, True])
def test_a_wars_theatre_is_made_to_fit_whoever_has_joined(db, fights_first):
    war, plain = Club(kind="war"), Club()
    for club in (war, plain):
        players = [club.join(name) for name in "ABCD"]
        if fights_first:
            club.fight(*players[:2])
    assert "deal" in [need["code"] for need in ok(war.get(""))["needs"]]
    dealt, usual = ([one["key"] for one in ok(club.post("map"))["provinces"]] for club in (war, plain))
    assert dealt == usual
    assert len(dealt) < 30
