"""W10 and W11: who holds what."""

import pytest

from ..clients import count_queries, error, ok, pdf_pages
from ..club import Club
from .scenes import War, limits, order

DEAL = {"owari": "A", "mino": "A", "echizen": "B", "omi": "B"}


def test_the_worked_case(club):
    war = War(club, loss=5, koku=1)
    a, b = war.players
    ok(order(a, "omi", "ise"))
    ok(order(b, "iga"))
    [battle] = war.publish()["battles"]
    assert war.claims(battle["id"]) == {"A": "omi", "B": "iga"}
    assert (battle["attacker"], battle["name"]) == (war.side_of(battle["id"], b), "Battle for Iga")
    assert limits(a, b) == [53, 53]

    war.win(battle["id"], a)
    assert (war.holders(), limits(a, b)) == (DEAL | {"omi": "A"}, [56, 55])

    correction = {"battle": battle["id"], "winner": war.side_of(battle["id"], b)}
    preview = ok(club.correct("result", **correction, preview=True))
    assert [one["message"] for one in preview["provinces"]] == ["Iga: neutral → B", "Ōmi: A → B"]
    assert war.holders() == DEAL | {"omi": "A"}
    ok(club.correct("result", **correction))
    assert (war.holders(), limits(a, b)) == (DEAL | {"iga": "B"}, [58, 54])


def test_a_forfeit_takes_the_claim_and_a_draw_takes_nothing(war):
    drawn = war.club.plan(war.a, war.b, claims=["omi", "mino"])
    ok(war.organiser.post(f"battles/{drawn}/record/", {"winner": None, "date": "2026-01-01"}))
    assert war.holders() == DEAL
    forfeit = war.club.plan(war.a, war.b, claims=["omi", "mino"])
    ok(war.organiser.post(f"battles/{forfeit}/forfeit/", {"winner": 1}))
    assert war.holders() == DEAL | {"mino": "B"}
    ok(war.club.correct("cancel", battle=forfeit))
    assert war.holders() == DEAL


def test_a_corrected_result_keeps_its_place_before_a_later_cession(war):
    battle = war.club.plan(war.a, war.b, claims=["iga", "iga"])
    war.win(battle, war.a)
    ok(war.cede(None, "iga"))
    assert ok(war.club.correct("result", battle=battle, winner=1))["provinces"] == []
    assert war.holders() == DEAL


def test_results_count_in_the_order_in_which_they_became_final(war):
    late = war.club.plan(war.a, war.b, claims=["iga", None])
    ok(war.cede(war.b, "iga"))
    war.win(late, war.a)
    story = ok(war.club.get("map/provinces/iga"))["story"]
    assert [one["message"] for one in story] == ["Ceded to B.", "Taken by A from B."]


def test_a_claim_on_what_has_become_a_home_is_flagged_and_lapses(war):
    battle = war.club.plan(war.a, war.b, claims=["iga", None])
    ok(war.cede(war.b, home="iga"))
    assert "Iga is a home" in war.needs()["claims"]
    war.win(battle, war.a)
    assert war.holders() == DEAL | {"iga": "B"}
    homes = [one["key"] for one in ok(war.club.get("map"))["provinces"] if one["home"]]
    assert sorted(homes) == ["iga", "owari"]


def test_the_map_after_a_round_has_the_cessions_before_the_next(war):
    ok(order(war.a, "omi"))
    war.win(war.publish()["battles"][0]["id"], war.a)
    ok(war.cede(war.b, "iga"))
    war.publish()
    ok(war.cede(war.b, "ise"))
    assert war.holders("?round=0") == DEAL
    assert war.holders("?round=1") == DEAL | {"omi": "A", "iga": "B"}
    assert war.holders("?round=2") == war.holders() == DEAL | {"omi": "A", "iga": "B", "ise": "B"}
    assert error(war.organiser.get(f"campaigns/{war.club.id}/map/?round=x")) == (400, "unreadable")


def test_a_cession_previews_and_needs_a_reason_and_a_change(war):
    assert [one["key"] for one in ok(war.cede(war.a, "omi", preview=True))["provinces"]] == ["omi"]
    assert error(war.cede(war.a, "omi", reason=" ")) == (400, "unreadable")
    assert error(war.cede(war.a, "mino")) == (409, "nothing_changes")
    assert error(war.cede(None, home="iga")) == (409, "home_for_nobody")
    assert war.holders() == DEAL


def test_a_drop_out_keeps_its_land(war):
    war.b.act("leave")
    assert (war.b.status, war.holders()) == ("dropped_out", DEAL)


def test_a_late_joiner_gets_a_proposed_home_in_two_taps(war):
    late = war.club.join("Late")
    war.names[late.id] = "Late"
    assert war.needs()["home"] == "Late has no home on the map."
    war.organiser.pages.correct(f"/campaigns/{war.club.id}/map/cede/?home_for={late.id}")
    assert war.holders() == DEAL | {"iga": "Late", "ise": "Late"}
    assert "home" not in war.needs()


def test_standings_show_koku_and_can_rank_by_them(war):
    ok(war.club.post("awards", {"army": war.a.id, "points": 1, "reason": "Paint"}))
    ok(war.cede(war.b, "iga"))

    def table():
        return [(row["name"], row["koku"]) for row in ok(war.club.get("standings"))["results"]]

    assert table() == [("A", 6), ("B", 7)]
    ok(war.club.post("settings", {"rank_by_koku": True}))
    assert table() == [("B", 7), ("A", 6)]
    header, first, *_ = war.organiser.get(f"campaigns/{war.club.id}/standings.csv").text.splitlines()
    assert (header.endswith("Koku"), first.endswith("7")) == (True, True)


def test_the_map_prints_with_the_round_and_saves_as_a_picture(war):
    ok(war.club.post("map/provinces/iga", {"name": "<b>&\ufffe#"}))
    ok(order(war.a, "omi"))
    round_ = war.propose()
    first_page = pdf_pages(war.organiser.get(f"rounds/{round_['id']}/papers.pdf").content)[0]
    assert all(text in first_page for text in ("A claims Ōmi", "Echizen", "<b>&#", "6 koku"))
    picture = war.a.get(f"campaigns/{war.club.id}/map.png")
    assert (picture["Content-Type"], picture.content[:4]) == ("image/png", b"\x89PNG")


def test_the_page_has_the_same_facts_as_a_table_and_follows_a_new_name(war):
    war.club.plan(war.a, war.b, claims=["omi", None])
    path = f"/campaigns/{war.club.id}/map/"
    assert "Ōmi River 3 B A Echizen, Iga, Ise, Mino" in war.a.pages.text(path)
    ok(war.b.do("change_army", set={"name": "Herons"}))
    assert "Ōmi River 3 Herons A" in war.a.pages.text(path)


@pytest.mark.slow
def test_queries_do_not_grow_with_the_war(db):
    def counts(homes, rounds):
        war = War(Club(), homes, loss=1, koku=1)
        ok(war.club.post("teams/by-clan"))
        for _ in range(rounds):
            for battle in war.publish()["battles"]:
                ok(war.organiser.post(f"battles/{battle['id']}/forfeit/", {"winner": 0}))
        paths = [f"/campaigns/{war.club.id}/{end}" for end in ("", "map/", "standings/")] + [f"/armies/{war.a.id}/"]
        pages = war.a.pages
        return [count_queries(lambda path=path: pages.get(path)) for path in paths]

    small, large = counts([], 1), counts(["yamato", "kii", "shima", "hida"], 4)
    assert [(few, many) for few, many in zip(small, large, strict=True) if many > few] == []


@pytest.mark.django_db(transaction=True)
def test_what_is_remembered_between_requests_is_never_stale(club):
    war = War(club, koku=1)
    battle = club.plan(war.a, war.b, claims=["omi", None])
    assert limits(war.a) == [53]
    war.win(battle, war.a)
    assert limits(war.a) == [56]
    ok(war.cede(None, "omi", preview=True))
    assert limits(war.a) == [56]
    ok(club.post("map/provinces/omi", {"koku": 9}))
    assert limits(war.a) == [62]
    pages = war.a.pages
    pages.get(f"/campaigns/{club.id}/map/")
    assert count_queries(lambda: pages.get(f"/campaigns/{club.id}/map/")) <= 15


def test_a_cessions_preview_says_who_loses_a_home_and_whose_rewards_change(club):
    war = War(club, koku=1)
    club.post("organisers", {"username": war.a.user.username})
    body = {"army": None, "provinces": ["echizen", "omi"], "reason": "Gone", "preview": True}
    preview = ok(club.post("map/cessions", body, war.a))
    assert preview["changes"][0]["message"] == "⚠ B loses its home, Echizen"
    assert [(one["name"], one["rewards_change"], one["limits"]) for one in preview["armies"]] == [("B", -3, None)]
