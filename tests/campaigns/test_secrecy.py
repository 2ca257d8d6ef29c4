"""C11: when a roster shows. tests/test_permissions.py looks for hidden names on every route."""

import pytest

from ..armies import army_file, character, unit
from ..clients import Api, error, ok
from ..club import Club

SECRET = army_file(unit(5, name="Shadow"), characters=[character("ghost")])


def sees(viewer, player, name="Shadow"):
    page = viewer.pages.text(f"/armies/{player.id}/history/")
    assert (name in page) == (name in viewer.get(f"armies/{player.id}/history/").text)
    return name in page


@pytest.mark.parametrize(("reveal", "shown"), [("start", [1, 1]), ("end", [0, 1]), ("never", [0, 0])])
def test_the_setting_decides_when_and_a_draft_is_never_revealed(db, reveal, shown):
    club = Club(reveal=reveal)
    one, two = club.join(file=SECRET), club.join()
    assert not sees(two, one)
    battle = club.start(one, two)
    during = sees(two, one)
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0, "fallen": {one.id: ["ghost"]}}))
    assert [during, sees(two, one)] == shown
    assert ("Ghost" in str(club.chronicle(two))) == shown[1]
    ok(one.do("change_unit", unit=5, set={"name": "Newname"}))
    assert not sees(two, one, "Newname")
    assert two.get(f"armies/{one.id}/changes/?from=1&to=next").status_code == 404


def test_nothing_is_revealed_before_ones_own_core_is_locked(club):
    one, two, late = club.join(file=SECRET), club.join(), club.join()
    club.fight(one, two)
    ok(one.do("add_unit", part="reinforcement", troop="cavalry"))
    club.fight(one, two)
    assert (sees(late, one), ok(club.get("posts", two))["changes"]) == (False, {})
    club.fight(late, two)
    assert sees(late, one)
    # The other army with two battles has changed nothing, and so has no post.
    assert list(ok(club.get("posts", late))["changes"]) == [one.id]


def test_an_organiser_who_plays_opens_a_roster_in_front_of_everyone(club):
    one = club.join("One", SECRET)
    club.join(player=club.organiser)
    assert (sees(club.organiser, one), ok(club.get("entries"))["results"][0]["errors"]) == (False, 0)
    ok(club.tool(one, "open"))
    assert (sees(club.organiser, one), club.chronicle(one)[0]["code"]) == (True, "opened")
    club.fight(one, club.organiser)
    assert club.organiser.get(f"armies/{one.id}/").status_code == 404


def test_links_can_be_revoked(club):
    one = club.join("One", SECRET)
    club.fight(one, club.join())
    shared, public = f"shared/{ok(one.act('share'))['share']}/", f"public/{ok(club.post('public'))['public']}/"
    assert "Shadow" in Api().get(shared).text
    assert ("One" in Api().get(public).text, "Shadow" in Api().get(public).text) == (True, False)
    ok(one.act("share", {"on": False}))
    ok(club.post("public", {"on": False}))
    assert error(Api().get(shared)) == error(Api().get(public)) == (404, "not_found")


def test_names_stay_text_in_posts_and_as_they_were_in_the_chronicle(club):
    one, two = club.join("[url=x]One\n[/url]"), club.join("Two")
    club.plan(one, two)
    ok(two.act("submit"))
    waiting = ok(club.get("posts", two))["rounds"][0]["waiting"]
    assert waiting["text"].splitlines()[1:] == [
        "[url=x]One [/url]: a roster",
        f"http://testserver/campaigns/{club.id}/",
    ]
    assert "[url=x]" not in waiting["bbcode"]
    ok(two.do("change_army", set={"name": "Renamed"}))
    assert "Two joins the campaign." in [event["message"] for event in club.chronicle()]
