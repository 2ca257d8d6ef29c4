"""The buttons that each person is offered as a battle goes its way."""

import html
import re

from ..clients import ok

DESCRIBE = "Name, place and summary"
PROPOSE = "Propose a time"


def buttons(person, path, start, end):
    """Those between two marks of the page. A star marks a primary one."""
    part = person.pages.get(path).text.partition(start)[2].partition(end)[0]
    found = []
    for classes, text in re.findall(r'class="button\b([^"]*)"[^>]*>([^<]*)<', part):
        star = "*" if "primary" in classes else ""
        found.append(star + " ".join(html.unescape(text).split()))
    return found


def on_battle(person, battle):
    return buttons(person, f"/battles/{battle}/", '<footer class="buttons">', "</footer>")


def on_board(person, club, card):
    return buttons(person, f"/campaigns/{club.id}/", f'id="{card}"', "</section>")


def test_a_battle_from_its_plan_to_its_result(club):
    one, two, onlooker = club.join("One"), club.join("Two"), club.join("Three")
    battle = club.plan(one, two)
    settling = ["Already played", "Forfeit", "Call off", DESCRIBE]
    assert on_battle(onlooker, battle) == []
    assert on_battle(one, battle) == ["*Prepare the roster", PROPOSE, DESCRIBE]
    assert on_board(one, club, "next") == ["*Open the builder"]

    ok(one.act("submit"))
    assert on_battle(one, battle) == ["Print", "*I am ready", PROPOSE, DESCRIBE]
    assert on_board(one, club, "next") == ["Print", "Go to the battle", "*I am ready"]
    assert on_battle(club.organiser, battle) == ["Submit the draft · Two", *settling]

    ok(two.act("submit"))
    ok(one.post(f"battles/{battle}/start/"))
    assert on_battle(one, battle) == ["Print", PROPOSE, DESCRIBE]
    assert on_board(one, club, "next") == ["Go to the battle"]
    assert on_battle(club.organiser, battle) == ["*Start the battle", *settling]
    assert on_board(club.organiser, club, "needs") == ["*Start the battle", "*Look it over"]

    ok(two.post(f"battles/{battle}/start/"))
    assert on_battle(one, battle) == ["*Table view", "Enter the result", PROPOSE, DESCRIBE]
    assert on_board(one, club, "next") == ["Table view", "*Enter the result"]
    assert on_battle(club.organiser, battle) == ["*Decide the result", "Cancel the battle", DESCRIBE]

    ok(one.post(f"battles/{battle}/result/", {"winner": 0}))
    assert on_battle(one, battle) == ["Table view", "Change your result", DESCRIBE]
    assert on_board(club.organiser, club, "needs") == ["*Go to the battle", "*Look it over"]

    ok(two.post(f"battles/{battle}/result/", {"winner": 0}))
    assert on_battle(one, battle) == ["*Prepare the next roster", DESCRIBE]
    assert on_battle(club.organiser, battle) == ["Correct the result", DESCRIBE]
    assert on_board(club.organiser, club, "needs") == ["*New round", "End the campaign"]

    ok(club.post("end"))
    assert on_battle(one, battle) == ["✎ Your report"]
    assert on_battle(club.organiser, battle) == []


def test_a_forfeit_can_be_cancelled(club):
    one, two = club.join(), club.join()
    battle = club.plan(one, two)
    ok(club.organiser.post(f"battles/{battle}/forfeit/", {"winner": 0}))
    assert on_battle(club.organiser, battle) == ["Correct the result", "Cancel the battle", DESCRIBE]


def test_the_organisers_tools_follow_the_roster(club):
    one = club.join()

    def tools():
        return buttons(club.organiser, f"/armies/{one.id}/history/", 'id="tools"', "</section>")

    assert tools() == ["Submit the draft", "Correct the draft", "Adjust the limits"]
    ok(one.act("submit"))
    assert tools() == ["Return the roster", "Correct the draft", "Adjust the limits"]
    club.start(one, club.join())
    assert tools() == ["Adjust the limits"]
