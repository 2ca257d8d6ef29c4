"""Agreeing a time, club nights and table numbers."""

import datetime

import pytest
from django.utils import timezone

from ..clients import Api, error, fields_of, ok, pdf_pages, text_of

FRIDAY, SATURDAY, SUNDAY = (f"2999-03-0{day}T18:00:00Z" for day in (1, 2, 3))


@pytest.fixture
def paired(club):
    one, two = club.join("One"), club.join("Two")
    return one, two, f"battles/{club.plan(one, two)}/"


def proposed(battle):
    return [side[0]["proposed_times"] for side in battle["sides"]]


def test_one_proposes_and_the_other_accepts(club, paired):
    one, two, battle = paired
    ok(one.post(f"{battle}times/", {"times": [SATURDAY, "2999-03-01T21:00:00+03:00", FRIDAY]}))
    assert ok(club.get("", two))["next_steps"][0]["proposed_times"] == [FRIDAY, SATURDAY]
    assert error(one.post(f"{battle}times/accept/", {"starts": FRIDAY})) == (409, "time_not_proposed")
    for _twice in range(2):
        agreed = ok(two.post(f"{battle}times/accept/", {"starts": FRIDAY}))
        assert (agreed["starts"], proposed(agreed)) == (FRIDAY, [[], []])
    assert ok(club.get("", one))["next_steps"][0]["starts"] == FRIDAY


def test_both_may_propose_at_once_and_the_first_acceptance_stands(paired):
    one, two, battle = paired
    ok(one.post(f"{battle}times/", {"times": [FRIDAY]}))
    assert proposed(ok(two.post(f"{battle}times/", {"times": [SUNDAY]}))) == [[FRIDAY], [SUNDAY]]
    ok(one.post(f"{battle}times/accept/", {"starts": SUNDAY}))
    assert error(two.post(f"{battle}times/accept/", {"starts": FRIDAY})) == (409, "time_not_proposed")
    assert ok(one.post(f"{battle}times/", {"times": [SATURDAY]}))["starts"] == SUNDAY


def test_an_ally_cannot_accept_for_the_enemy(club):
    one, ally, two = club.join(), club.join(), club.join()
    battle = f"battles/{club.plan([one, ally], two)}/"
    ok(one.post(f"{battle}times/", {"times": [FRIDAY]}))
    assert error(ally.post(f"{battle}times/accept/", {"starts": FRIDAY})) == (409, "time_not_proposed")


def test_a_time_that_has_passed_is_neither_proposed_nor_accepted(paired, monkeypatch):
    one, two, battle = paired
    assert error(one.post(f"{battle}times/", {"times": ["2020-01-01T10:00:00Z"]})) == (409, "time_has_passed")
    soon = timezone.now() + datetime.timedelta(minutes=5)
    ok(one.post(f"{battle}times/", {"times": [soon.isoformat(), FRIDAY]}))
    monkeypatch.setattr(timezone, "now", lambda: soon + datetime.timedelta(minutes=1))
    assert proposed(ok(two.get(battle))) == [[FRIDAY], []]
    assert error(two.post(f"{battle}times/accept/", {"starts": soon.isoformat()})) == (409, "time_not_proposed")


@pytest.mark.parametrize("times", [[FRIDAY] * 4, ["2999-03-01T18:00"], ["9999-12-31T23:00:00Z"], "soon"])
def test_bad_times_are_refused(paired, times):
    one, _two, battle = paired
    assert one.post(f"{battle}times/", {"times": times}).status_code == 400


def test_a_battle_that_is_over_takes_no_proposal(club):
    one, two = club.join(), club.join()
    assert error(one.post(f"battles/{club.fight(one, two)}/times/", {"times": [FRIDAY]})) == (409, "no_time_to_agree")


def test_proposals_are_for_the_battles_players_and_times_for_members(club, paired):
    one, _two, battle = paired
    ok(club.organiser.post(f"{battle}details/", {"starts": SUNDAY}))
    ok(club.organiser.post(f"rounds/{ok(club.get('rounds'))['results'][0]['id']}/details/", {"starts": SATURDAY}))
    ok(one.post(f"{battle}times/", {"times": [FRIDAY]}))
    onlookers = ok(club.join().get(battle))
    assert (onlookers["starts"], proposed(onlookers)) == (SUNDAY, [[], []])
    token = ok(club.post("public"))["public"]
    assert "2999" not in Api().get(f"public/{token}/").text


def test_only_an_organiser_sets_a_campaign_battles_time_or_table(club, paired):
    one, _two, battle = paired
    for details in ({"starts": FRIDAY}, {"table": 2}):
        assert one.post(f"{battle}details/", details).status_code == 403
    assert "starts" not in fields_of(one.pages.get(f"/{battle}details/"))
    club.organiser.pages.fill(f"/{battle}details/", starts="2999-03-01T18:00", table="7")
    one.pages.fill(f"/{battle}details/", place="Narai")
    stored = ok(one.get(battle))
    assert (stored["starts"], stored["table"], stored["place"]) == (FRIDAY, 7, "Narai")


def test_times_are_typed_and_shown_in_each_readers_zone(paired):
    one, two, battle = paired
    moscow, paris = one.pages, two.pages
    moscow.cookies["timezone"], paris.cookies["timezone"] = "Europe/Moscow", "Europe/Paris"
    moscow.fill(f"/{battle}times/", **{"time-1": "2999-03-01T21:00"})
    assert "Times that One proposes Friday, 1 March 2999, 19:00 CET It suits me" in paris.text(f"/{battle}")
    paris.post(f"/{battle}times/accept/", {"starts": "2999-03-01T18:00:00+00:00"})
    assert "Friday, 1 March 2999, 21:00 MSK" in moscow.text(f"/{battle}")


def test_a_stale_form_does_not_bring_back_proposals_once_a_time_is_agreed(paired):
    one, two, battle = paired
    ok(one.post(f"{battle}times/", {"times": [FRIDAY, SATURDAY]}))
    pages = one.pages
    stale = fields_of(pages.get(f"/{battle}times/"))
    ok(two.post(f"{battle}times/accept/", {"starts": FRIDAY}))
    pages.post(f"/{battle}times/", stale)
    stored = ok(two.get(battle))
    assert (stored["starts"], proposed(stored)) == (FRIDAY, [[], []])


def test_a_stale_button_says_that_the_time_was_taken_back(paired):
    one, two, battle = paired
    ok(one.post(f"{battle}times/", {"times": [FRIDAY]}))
    ok(one.post(f"{battle}times/", {"times": []}))
    answer = two.pages.post(f"/{battle}times/accept/", {"starts": FRIDAY, "next": f"/{battle}"}, follow=True)
    assert "That time is no longer proposed" in text_of(answer)


def test_a_club_night_and_tables_follow_the_rounds_battles(club):
    players = [club.join(f"Army {number}") for number in range(4)]
    made = ok(club.post("rounds", {"pairing": "swiss", "starts": FRIDAY, "tables": True}))
    path = f"rounds/{made['id']}/"

    def slots():
        return sorted((one["table"] or 0, one["starts"]) for one in ok(club.organiser.get(path))["battles"])

    ok(club.organiser.post(f"{path}pair/", {"pairing": "round_robin"}))
    assert slots() == [(1, FRIDAY), (2, FRIDAY)]
    ok(club.organiser.post(f"{path}publish/"))
    first, second = sorted(ok(club.organiser.get(path))["battles"], key=lambda battle: battle["table"])
    ok(club.organiser.post(f"battles/{first['id']}/details/", {"starts": SUNDAY, "table": 3}))
    club.plan(club.join(), club.join())
    club.organiser.pages.fill(f"/{path}details/", starts="2999-03-02T18:00")
    assert slots() == [(1, SATURDAY), (2, SATURDAY), (3, SUNDAY)]

    posted = club.get("posts", players[0]).text
    assert "Saturday, 2 March 2999, 18:00 UTC" in posted
    assert "table 3 · Sunday, 3 March 2999, 18:00 UTC" in posted
    assert "table 3" in pdf_pages(club.organiser.get(f"{path}papers.pdf").getvalue())[0]

    swap = {"one": first["sides"][0][0]["army"], "other": second["sides"][0][0]["army"]}
    ok(club.organiser.post(f"{path}swap/", swap))
    assert slots() == [(1, SATURDAY), (2, SATURDAY), (3, SATURDAY)]
    ok(club.organiser.post(f"{path}details/", {"starts": None, "tables": False}))
    assert slots() == [(0, None)] * 3


def test_after_a_swap_nobody_is_ready_for_an_opponent_that_they_never_saw(club):
    one, two, three = club.join(), club.join(), club.join()
    battle = f"battles/{club.plan(one, two)}/"
    for player in (one, three):
        ok(player.act("submit"))
    ok(one.post(f"{battle}start/"))
    round_ = ok(club.get("rounds"))["results"][0]["id"]
    ok(club.organiser.post(f"rounds/{round_}/swap/", {"one": two.id, "other": three.id}))
    assert ok(three.post(f"{battle}start/"))["state"] == "planned"
