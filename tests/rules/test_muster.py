from armybuilder.rules.muster import Collection, muster_of
from armybuilder.rules.references import read_army

from ..armies import army_file, character, unit

ARMY = read_army(
    army_file(
        unit(5, "cavalry", 12),
        unit(6, "samurai_bow", 10),
        unit(7, "cavalry", 6, "reinforcement"),
        unit(8, "sohei", 0),
        characters=[character("aki", "karo"), character("ben", "reserve")],
        works={"core": {"saku": 3}, "reinforcement": {"saku": 2, "tate": 0}},
    )
)


def test_figures_are_counted_by_troop_over_all_three_parts():
    muster = muster_of(ARMY)
    assert [(line.troop, line.figures) for line in muster.troops] == [
        ("ashigaru_spear", 20),
        ("ashigaru_bow", 20),
        ("samurai_spear", 20),
        ("samurai_bow", 30),
        ("cavalry", 18),
    ]
    assert [one.number for one in muster.troops[-1].units] == [5, 7]
    assert [(line.work, line.pieces) for line in muster.works] == [("saku", 5)]
    assert (muster.figures, muster.characters, muster.short) == (108, 1, 0)


def test_what_is_not_owned_is_short():
    owned = {"ashigaru_spear": 50, "ashigaru_bow": 20, "samurai_spear": 20, "samurai_bow": 24}
    muster = muster_of(ARMY, Collection(troops=owned, works={"saku": 4}))
    assert [line.short for line in muster.troops] == [0, 0, 0, 6, 18]
    assert (muster.works[0].short, muster.short) == (1, 25)


def test_a_collection_of_nothing_is_no_collection():
    assert muster_of(ARMY, Collection(troops={"cavalry": 0})).short == 0
