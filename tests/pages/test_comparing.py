import pytest

from ..armies import army_file, character, standard_rules, unit
from ..clients import error, ok, text_of
from ..factories import store


def test_two_ideas_side_by_side(api, pages, owner):
    one = store(owner, army_file(unit(5), characters=[character("aki", "karo")]))
    other = store(owner, army_file(unit(5, figures=14), unit(6, "sohei"), name="Second", clan="hayashi"))
    answer = ok(api.get(f"armies/{one}/compare/?with={other}"))
    assert [muster["figures"] for muster in answer["musters"]] == [90, 104]
    assert [change["code"] for change in answer["changes"]] == ["clan", "left", "resized", "unit_added"]
    assert "Second" in pages.text(f"/armies/{one}/compare/")
    text = pages.text(f"/armies/{one}/compare/?with={other}")
    for words in ("Core 39 69 +30", "Figures 90 104 +14", "Cavalry 10 14 +4", "Sohei — 10 × #6 U6"):
        assert words in text


def test_each_roster_is_named_and_priced_by_its_own_rules(pages, owner, army):
    rules = standard_rules()
    rules["troops"].append({**rules["troops"][6], "key": "ninja", "label": {"en": "Ninja"}, "price": 7})
    other = store(owner, army_file(unit(5, "ninja"), ruleset=rules))
    text = pages.text(f"/armies/{army}/compare/?with={other}")
    for words in ("different rule sets", "Core 0 71", "Ninja 0 10"):
        assert words in text


def test_against_a_rival_it_shows_only_the_last_revealed_roster(club):
    mine, rival = club.join(), club.join("Rival", army_file(unit(5, name="Seen", notes="Private")))
    path = f"armies/{mine.id}/compare/?with={rival.id}"
    assert error(mine.get(path))[0] == 404
    club.fight(mine, rival)
    ok(rival.do("change_unit", unit=5, set={"name": "Hidden"}))
    for shown in (mine.get(path).text, mine.pages.get(f"/{path}").text):
        assert [word in shown for word in ("Seen", "Hidden", "Private")] == [True, False, False]
    assert error(mine.get(f"{path}&with_battle=2"))[0] == 404
    assert "Rival" in mine.pages.text(f"/armies/{mine.id}/compare/")


def test_a_strangers_army_is_reached_only_by_its_share_link(api, pages, army, club):
    other = club.join("Theirs")
    assert error(api.get(f"armies/{army}/compare/?with={other.id}"))[0] == 404
    link = f"https://club.example/shared/{ok(other.act('share'))['share']}/"
    text = pages.text(f"/armies/{army}/compare/", data={"with": link})
    assert "Theirs" in text
    assert other.user.username not in text
    ok(other.act("share", {"on": False}))
    revoked = pages.get(f"/armies/{army}/compare/", {"with": link})
    assert (revoked.status_code, "no such roster" in text_of(revoked)) == (404, True)


@pytest.mark.parametrize(("query", "status"), [("", 400), ("with=a-b", 404), ("with=%00", 400), ("battle=x", 400)])
def test_a_bad_query_is_refused(api, army, query, status):
    assert error(api.get(f"armies/{army}/compare/?{query}"))[0] == status
