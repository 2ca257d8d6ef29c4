"""Readable army files, legal or not."""

from hypothesis import strategies as st

from armybuilder.rules.ruleset import standard

from ..armies import STATS

RULES = standard()
IDS = ["a", "b", "c", "d", "e/?#"]
names = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=10)


def keys(entries):
    return st.sampled_from([entry.key for entry in entries])


units = st.fixed_dictionaries(
    {
        "number": st.integers(1, 8),
        "name": names,
        "part": st.sampled_from(["base", "core", "reinforcement"]),
        "troop": keys(RULES.troops),
        "figures": st.integers(0, 45),
        "upgrades": st.lists(keys(RULES.upgrades), max_size=3),
        "steadfast": st.booleans(),
    }
)
rolls = st.fixed_dictionaries(
    {
        "characteristics": st.permutations([4, 2, 3, 1, 0, 2]).map(lambda values: dict(zip(STATS, values, strict=True)))
        | st.fixed_dictionaries({key: st.integers(0, 4) for key in STATS}),
        "traits": st.lists(keys(RULES.traits[:5]), max_size=3),
    }
)
characters = st.fixed_dictionaries(
    {
        "id": st.sampled_from(IDS),
        "name": names,
        "part": st.sampled_from(["core", "reinforcement", "clan"]),
        "office": st.none() | st.just("reserve") | keys(RULES.offices),
        "leads": st.none() | st.integers(1, 9),
        "onna_bugeisha": st.booleans(),
        "rolled": st.none() | rolls,
        "raises": st.dictionaries(st.sampled_from(STATS), st.integers(0, 3), max_size=2),
        "traits": st.lists(keys(RULES.traits[:5]), max_size=2),
        "skills": st.lists(keys(RULES.skills[:3]), max_size=2),
    }
)
pieces = st.dictionaries(keys(RULES.works), st.integers(0, 30))
rosters = st.fixed_dictionaries(
    {
        "units": st.lists(units, max_size=8),
        "characters": st.lists(characters, max_size=4, unique_by=lambda character: character["id"]),
        "works": st.fixed_dictionaries({"core": pieces, "reinforcement": pieces}),
    }
)
rulings = st.fixed_dictionaries(
    {},
    optional={
        "upgrade_price": st.just("example"),
        "upgrade_rounding": st.just("pro_rata"),
        "base_unit_fee": st.just(True),
        "caps_count_reinforcement": st.just(False),
        "rolled_traits": st.just("two"),
        "free_office": st.just(False),
        "hiring_ban": st.just("one_battle"),
    },
)


@st.composite
def army_files(draw, most_battles=2):
    battles, dead = draw(st.lists(rosters, max_size=most_battles)), set()
    for battle in battles:
        fielded = [c["id"] for c in battle["characters"] if c["office"] != "reserve" and c["id"] not in dead]
        battle["fallen"] = [id for id in fielded if draw(st.booleans())]
        dead.update(battle["fallen"])
    hundredths = st.integers(-20000, 5000).map(lambda n: n / 100)
    return {
        "format": "armybuilder/1",
        "name": draw(names),
        "clan": draw(keys(RULES.clans)),
        "rulings": draw(rulings),
        "adjustments": {"core": draw(hundredths), "reinforcement": draw(hundredths)},
        "battles": battles,
        **draw(rosters),
    }
