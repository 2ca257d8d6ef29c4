"""Reports, honours and dispatches, and the story that they make."""

import pytest

from ..clients import count_queries, error, fields_of, ok, pdf_pages, text_of
from ..factories import PASSWORD
from ..pictures import jpeg, upload


def test_each_player_signs_their_own_and_the_summary_stays(told):
    ok(told.one.post(f"battles/{told.battle}/details/", {"report": "A close thing"}))
    ok(told.write(told.one))
    ok(told.write(told.two, "We lost"))
    assert error(told.two.put(f"battles/{told.battle}/reports/{told.one.id}/", {"text": ""})) == (403, "forbidden")
    signed = [(report["text"], report["author"]) for report in told.reports()]
    assert signed == [("We won", told.one.user.username), ("We lost", told.two.user.username)]
    assert "A close thing" in told.two.pages.text(f"/battles/{told.battle}/")
    assert error(told.write(told.one, "x" * 20_001)) == (400, "unreadable")


def test_the_story_can_be_written_after_the_end(told):
    ok(told.club.post("end"))
    ok(told.write(told.one))
    ok(upload(told.one, f"battles/{told.battle}/photos/", jpeg()))
    [round_] = ok(told.club.get("rounds"))["results"]
    assert ok(told.organiser.post(f"rounds/{round_['id']}/dispatch/", {"text": "Snow"}))["dispatch"] == "Snow"


def test_an_organiser_removes_a_report_openly_and_a_deleted_account_leaves_its_text_unsigned(told):
    ok(told.write(told.one, honour="unit:5"))
    ok(told.write(told.two, "We lost"))
    assert told.organiser.delete(f"battles/{told.battle}/reports/{told.one.id}/").status_code == 204
    assert told.club.chronicle(told.two)[0]["code"] == "report_removed"
    assert ok(told.one.get(f"armies/{told.one.id}/history/"))["honours"] == []
    told.two.post("accounts/me/delete/", {"password": PASSWORD})
    assert [(report["text"], report["author"]) for report in told.reports()] == [("We lost", "—")]


def test_an_honour_follows_a_renumbered_unit_onto_its_card(told):
    ok(told.write(told.one, honour="unit:5"))
    ok(told.write(told.one, "We won, again"))
    ok(told.one.do("change_unit", unit=5, set={"number": 9}))
    cards = " ".join(pdf_pages(told.one.get(f"armies/{told.one.id}/export.pdf?sheets=cards").content))
    assert cards.count("Distinguished in battle 1") == 1
    assert cards.index("Shadow") < cards.index("Distinguished") < cards.index("Ben")


def test_a_characters_honour_is_in_his_career(told):
    ok(told.write(told.one, honour="character:ben"))
    careers = ok(told.two.get(f"armies/{told.one.id}/history/"))["careers"]
    assert {career["id"]: career["honours"] for career in careers} == {"aki": [], "ben": [1], "ren": []}
    assert "Honours ★ Ben" in told.two.pages.text(f"/armies/{told.one.id}/history/")


def test_an_honour_takes_a_result_and_someone_who_was_there(told):
    assert error(told.write(told.one, honour="unit:6")) == (409, "not_in_that_roster")
    told.battle = told.club.start(told.one, told.two)
    assert error(told.write(told.one, honour="unit:5")) == (409, "honour_after_result")


def test_an_honour_and_the_dead_are_as_secret_as_the_roster(told):
    ok(told.write(told.one, honour="unit:5"))
    late, path = told.club.join("Late"), f"/campaigns/{told.club.id}/story/"
    assert (told.reports(told.two)[0]["honour_name"], told.reports(late)[0]["honour_name"]) == ("#5 Shadow", None)
    assert "† Aki (One)" in told.two.pages.text(path)
    assert "† One: characters who fell: 1" in late.pages.text(path)


def test_a_stale_dispatch_comes_back_with_both_texts(told):
    [round_] = ok(told.club.get("rounds"))["results"]
    pages, path = told.organiser.pages, f"/rounds/{round_['id']}/dispatch/"
    old = fields_of(pages.get(path))
    pages.fill(path, text="Snow")
    again = pages.post(path, old | {"text": "Rain"})
    assert ("meanwhile to “Snow”" in text_of(again), fields_of(again)["text"]) == (True, ["Rain"])


def test_an_unpublished_rounds_dispatch_is_not_told(told):
    round_ = ok(told.club.post("rounds", {"pairing": "swiss"}))
    ok(told.organiser.post(f"rounds/{round_['id']}/dispatch/", {"text": "Snow"}))
    assert [one["dispatch"] for one in ok(told.club.get("story"))["results"]] == [""]
    ok(told.organiser.post(f"rounds/{round_['id']}/publish/"))
    assert [one["dispatch"] for one in ok(told.club.get("story", told.two))["results"]] == ["Snow", ""]


@pytest.mark.slow
def test_queries_do_not_grow_with_the_story(told):
    token = told.publish(public_story=True)

    def counts():
        ok(told.write(told.one, honour="unit:1"))
        ok(upload(told.one, f"battles/{told.battle}/photos/", jpeg()))
        pages = told.two.pages
        paths = (f"/campaigns/{told.club.id}/story/", f"/public/{token}/", f"/battles/{told.battle}/")
        return [count_queries(lambda path=path: pages.get(path)) for path in paths]

    few = counts()
    for _ in range(3):
        told.battle = told.club.fight(told.one, told.club.join())
        counts()
    told.battle = told.club.fight(told.one, told.two)
    assert [(before, now) for before, now in zip(few, counts(), strict=True) if now > before] == []


def test_a_units_honour_outlasts_a_correction(told):
    ok(told.write(told.one, honour="unit:5"))
    file = told.one.read()["army"] | {"works": {"reinforcement": {"tate": 1}}}
    ok(told.club.correct("draft", army=told.one.id, file=file))
    cards = " ".join(pdf_pages(told.one.get(f"armies/{told.one.id}/export.pdf?sheets=cards").content))
    assert cards.count("Distinguished in battle 1") == 1
