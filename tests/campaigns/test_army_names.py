"""No two armies of a campaign share a name."""

import pytest

from armybuilder.armies import access, storage

from ..clients import at_once, error, notice_of, ok
from ..club import Club

TAKEN = (409, "army_name_taken")


def rename(player, name):
    return player.edit(player.id, "change_army", set={"name": name})


def names(club):
    return [entry["name"] for entry in ok(club.get("entries"))["results"]]


def test_no_way_to_a_new_name_takes_a_rivals(club):
    one, two = club.join("Red Maple"), club.join("Pine")
    assert error(rename(two, " red MAPLE")) == error(two.replace(name="Red Maple")) == TAKEN
    text = two.get(f"armies/{two.id}/export.json").text.replace("Pine", "Red Maple")
    for preview in (True, False):
        assert error(two.act("import", {"text": text, "preview": preview})) == TAKEN
    edited = two.pages.edit(two.id, {"op": "change_army", "set": {"name": "Red Maple"}})
    assert "is called “Red Maple”" in notice_of(edited)[1]
    ok(
        club.correct(
            "draft", army=two.id, file={**two.read()["army"], "name": "Red Maple", "works": {"core": {"saku": 1}}}
        )
    )
    ok(rename(one, "RED MAPLE"))
    assert names(club) == ["RED MAPLE", "Pine"]


def test_undo_and_redo_do_not_return_to_a_name_that_was_taken_since(club):
    one, two = club.join("Maple"), club.join("Pine")
    ok(rename(one, "Oak"))
    ok(rename(two, "Maple"))
    assert error(one.act("undo")) == TAKEN
    ok(two.act("undo"))
    ok(one.act("undo"))
    assert error(two.act("redo")) == TAKEN


def test_only_one_army_goes_unnamed(club):
    one, two = club.join("Maple"), club.join("Pine")
    ok(rename(one, ""))
    assert error(rename(two, " ")) == TAKEN


def test_armies_that_were_stored_as_twins_can_still_be_edited(club):
    club.join("Maple")
    two = club.join("Pine")
    stored = access.read_army(two.user, two.id)
    storage.append(stored.army, stored, stored.draft.but(name="Maple"))
    assert two.pages.text(f"/campaigns/{club.id}/").count("Maple") > 1
    for answer in (two.do("add_unit", part="core", troop="cavalry"), two.act("undo"), two.replace(general="Ren")):
        ok(answer)
    ok(rename(two, "Oak"))


@pytest.mark.django_db(transaction=True)
def test_of_several_who_take_a_name_at_once_one_gets_it():
    club = Club()
    players = [club.join(name) for name in "ABCD"]
    answers = at_once(*[lambda player=player: rename(player, "Maple") for player in players])
    assert (sorted(answer.status_code for answer in answers), names(club).count("Maple")) == ([200, 409, 409, 409], 1)
