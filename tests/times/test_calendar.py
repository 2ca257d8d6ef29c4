"""The iCalendar feed."""

import datetime
import re

from icalendar import Calendar

from ..clients import Pages, count_queries, ok

FRIDAY = datetime.datetime(2999, 3, 1, 18, tzinfo=datetime.UTC)


def events(url):
    answer = Pages().get(url)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(event["uid"]): event for event in Calendar.from_ical(answer.content).events}


def test_it_follows_a_battle_from_its_pairing_until_it_is_called_off(club):
    one, _two = club.join("One"), club.join("Two")
    url = ok(one.post("accounts/me/calendar/"))["url"]
    details = {"pairing": "swiss", "date": "2999-03-01", "deadline": "2999-02-27T21:00:00+03:00"}
    made = ok(club.post("rounds", details))
    assert events(url) == {}

    ok(club.organiser.post(f"rounds/{made['id']}/publish/"))
    battle = made["battles"][0]["id"]
    found = events(url)
    assert found[f"battle-{battle}"].start == datetime.date(2999, 3, 1)
    assert found[f"deadline-{made['id']}"].start == datetime.datetime(2999, 2, 27, 18, tzinfo=datetime.UTC)

    details = {"starts": "2999-03-01T21:00:00+03:00", "place": "Narai", "table": 2}
    ok(club.organiser.post(f"battles/{battle}/details/", details))
    event = events(url)[f"battle-{battle}"]
    assert (event.start, event["location"]) == (FRIDAY, "Narai, table 2")
    assert b"DTSTART:29990301T180000Z" in Pages().get(url).content

    club.organiser.delete(f"battles/{battle}/")
    assert events(url) == {}


def test_it_has_only_its_players_battles_and_none_left_unplayed_at_the_end(club):
    one, two, other = club.join(), club.join(), club.join()
    fought = club.fight(one, two)
    planned = club.plan(one, other, starts=FRIDAY.isoformat())
    ones, others = (ok(player.post("accounts/me/calendar/"))["url"] for player in (one, other))
    assert set(events(others)) == {f"battle-{planned}"}
    ok(club.post("end"))
    assert set(events(ones)) == {f"battle-{fought}"}


def test_names_stay_text_and_it_speaks_the_language_that_it_was_made_in(club):
    one, two = club.join("А, б; END:VEVENT"), club.join("Два")
    club.plan(one, two, starts=FRIDAY.isoformat(), table=1)
    [event] = events(ok(one.post("accounts/me/calendar/", Accept_Language="ru"))["url"]).values()
    assert event["summary"] == "А, б; END:VEVENT\N{NO-BREAK SPACE}— Два"
    assert event["location"] == "стол 1"


def test_a_new_address_replaces_the_old_and_either_can_be_revoked(club):
    one = club.join()
    old, new = (ok(one.post("accounts/me/calendar/"))["url"] for _twice in range(2))
    assert [Pages().get(url).status_code for url in (old, new)] == [404, 200]
    assert ok(one.get("accounts/me/calendar/")) == {"url": new}
    assert one.delete("accounts/me/calendar/").status_code == 204
    assert Pages().get(new).status_code == 404


def test_the_page_keeps_its_address_until_it_is_revoked(club):
    pages = club.join().pages
    pages.post("/calendar/link/", {})
    url = re.search(r"/calendar/\w+\.ics", pages.text("/calendar/"))[0]
    pages.post("/calendar/link/", {})
    assert events(url) == {}
    pages.post("/calendar/link/", {"on": "False"})
    assert Pages().get(url).status_code == 404


def test_more_battles_take_no_more_queries(club):
    one = club.join()
    url = ok(one.post("accounts/me/calendar/"))["url"]
    club.plan(one, club.join(), starts=FRIDAY.isoformat())
    few = count_queries(lambda: Pages().get(url))
    for _battle in range(4):
        club.plan(one, club.join(), starts=FRIDAY.isoformat())
    assert count_queries(lambda: Pages().get(url)) <= few


def test_a_battle_against_a_drop_out_is_left_out(club):
    one, two = club.join(), club.join()
    club.plan(one, two, starts=FRIDAY.isoformat())
    two.act("leave")
    assert events(ok(one.post("accounts/me/calendar/"))["url"]) == {}
