"""The worked campaign, played through the API."""

from ..armies import worked_cases
from ..clients import ok

CASES = {case["about"]: case for case in worked_cases() if case["about"].startswith("Campaign")}
ROSTER = ("units", "characters", "works")


def assert_as_worked(player, about):
    report, expected = player.read()["report"], CASES[about]["expect"]
    assert {key: report[key] for key in expected} == expected


def prepare(club, player, about):
    file = CASES[about]["army"]
    known = {character["id"] for character in player.read()["army"]["characters"]}
    newcomers = [character for character in file["characters"] if character["id"] not in known]
    characters = [{**c, "rolled": None} if c in newcomers else c for c in file["characters"]]
    ok(player.replace(units=file["units"], works=file["works"], characters=characters))
    club.throw(player, newcomers)
    assert_as_worked(player, about)


def test_three_battles(club):
    maple, rival = club.join(file=CASES["Campaign, battle 1"]["army"]), club.join("Rival")
    assert_as_worked(maple, "Campaign, battle 1")
    club.fight(maple, rival, winner=1, fallen=["akira"])
    assert_as_worked(maple, "Campaign: Akira, karo, has fallen")
    prepare(club, maple, "Campaign, battle 2")
    club.fight(maple, rival, fallen=["fumio"])
    prepare(club, maple, "Campaign, battle 3")
    club.fight(maple, rival, winner=None, fallen=["chiyo"])
    assert_as_worked(maple, "Campaign: Chiyo has fallen too")

    said = [change["message"] for change in ok(maple.get(f"armies/{maple.id}/changes/?from=1&to=2"))["changes"]]
    assert {
        "Akira fell: 16 points pass to the Reinforcement",
        "Bunzo: Gunshi to Karo",
        "5 figures moved from #1 Yari to #9 Reeds",
        "Daisuke is let go",
    } <= set(said)
    history = ok(rival.get(f"armies/{maple.id}/history/"))
    assert [roster["report"]["core"]["spent"] for roster in history["rosters"]] == [198, 183, 183]
    assert {c["name"]: c["fell_in"] for c in history["careers"] if c["fell_in"]} == {"Akira": 1, "Fumio": 2, "Chiyo": 3}
    assert club.table() == [("Red Maple Host", 1, 4), ("Rival", 1, 4)]
    stored = maple.read()
    assert ok(maple.post("validate/", stored["army"])) == stored["report"]
