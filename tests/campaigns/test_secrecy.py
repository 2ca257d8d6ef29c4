"""C11: when a roster shows. tests/test_permissions.py looks for hidden names on every route."""

import pytest

from ..armies import army_file, character, unit
from ..clients import Api, Pages, error, fields_of, ok, readable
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


@pytest.mark.parametrize("ending", ["json", "csv", "xlsx", "txt", "md", "pdf"])
@pytest.mark.slow
def test_notes_are_for_their_owner_and_the_organiser_alone(club, ending):
    noted = army_file(unit(5, name="Shadow", notes="Ambush"), characters=[character("ghost", notes="Ambush")])
    one, rival = club.join(file=noted), club.join()
    club.fight(one, rival)
    battle = club.fight(one, rival)
    share = ok(one.act("share"))["share"]
    pages = [f"/armies/{one.id}/export.{ending}?battle=2"]
    shared = [f"/shared/{share}/export.{ending}", f"/shared/{share}/export.{ending}?battle=2"]
    if ending == "json":
        pages += [f"/armies/{one.id}/{page}/?battle=2" for page in ("print", "export")]
        pages += [f"/api/v1/armies/{one.id}/history/", f"/api/v1/battles/{battle}/rosters/{one.id}/"]
        shared += [f"/shared/{share}/export/", f"/api/v1/shared/{share}/"]
    readers = [(one.pages, pages, True), (club.organiser.pages, pages, True), (rival.pages, pages, False)]
    for reader, paths, gets_notes in [*readers, (Pages(), shared, False)]:
        for path in paths:
            text = readable(reader.get(path))
            assert ("Shadow" in text, "Ambush" in text) == (True, gets_notes), path


def test_a_friendly_opponent_gets_no_notes(club):
    one, two = club.join(file=army_file(unit(5, name="Shadow", notes="Ambush"))), club.join()
    battle = ok(two.post("friendlies/", {"challenge": ok(one.act("challenge"))["challenge"], "army": two.id}))["id"]
    text = two.get(f"battles/{battle}/rosters/{one.id}/").text
    assert ("Shadow" in text, "Ambush" in text) == (True, False)


def test_correcting_a_sealed_roster_keeps_its_notes(club):
    one = club.join(file=army_file(unit(5, notes="Ambush")))
    club.fight(one, club.join())
    assert "Ambush" in str(ok(club.tool(one, "working-copy", {"battle": 1})))


def test_all_are_told_when_an_organiser_leaves_and_so_sees_the_drafts_and_when_they_come_back(club):
    organiser = club.join("Own", player=club.organiser)
    rival = club.join()
    assert "plays_having_seen" not in [entry["code"] for entry in club.chronicle(rival)]
    assert organiser.act("leave").status_code == 204
    ok(club.post("entries", {"army": organiser.id}))
    codes = [entry["code"] for entry in club.chronicle(rival)]
    assert codes[:4] == ["plays_having_seen", "joined", "sees_all_now", "left"]


def test_stepping_down_first_does_not_hide_what_an_organiser_could_see(club):
    heir = club.join()
    assert club.post("organisers", {"username": heir.user.username, "hand_over": True}).status_code == 204
    club.join("Own", player=club.organiser)
    assert club.chronicle(heir)[0]["code"] == "plays_having_seen"


def test_a_hand_over_link_can_be_revoked_and_made_anew(club, stranger):
    kept = ok(club.post("kept", {"player": "Ken", "clan": "uchida"}))
    club.organiser.pages.post(f"/armies/{kept['army']}/hand-over/", {"on": "False"})
    assert "No link hands" in club.organiser.pages.text(f"/campaigns/{club.id}/manage/")
    new = ok(club.organiser.post(f"armies/{kept['army']}/hand-over/"))["claim"]
    assert error(club.post("entries", {"invite": kept["claim"]}, Api(stranger))) == (404, "not_found")
    assert ok(club.post("entries", {"invite": new}, Api(stranger)))["army"] == kept["army"]
    assert error(club.organiser.post(f"armies/{kept['army']}/hand-over/")) == (409, "not_kept")


def test_the_chronicle_prints_in_a_members_version_and_any_other_warns(club):
    club.join(file=SECRET)
    path, pages = f"/campaigns/{club.id}/chronicle", club.organiser.pages
    assert fields_of(pages.get(f"{path}/"))["version"] == ["members"]
    for version, secret in (("members", False), ("own", True)):
        text = readable(pages.get(f"{path}.pdf?version={version}"))
        assert ("Ghost" in text, "Not for passing round" in text) == (secret, secret)
