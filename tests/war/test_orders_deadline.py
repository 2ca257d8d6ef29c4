"""W7: the organiser says by when orders are due."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from armybuilder.wording import dates
from campaigns.models import Campaign

from ..clients import error, fields_of, ok, text_of
from ..times.test_calendar import FRIDAY, events
from .scenes import War, order, orders_of

DUE = "2999-03-01T18:00:00Z"


@pytest.fixture
def war(club):
    return War(club)


def set_deadline(war, deadline=DUE, **more):
    return war.club.post("orders/deadline", {"deadline": deadline, **more})


def test_a_player_meets_it_wherever_orders_are_asked_for(war):
    assert ok(set_deadline(war, "2999-03-01T21:00:00+03:00"))["deadline"] == DUE
    assert ok(orders_of(war.a))["deadline"] == war.step(war.a)["deadline"] == DUE
    for path in (f"/campaigns/{war.club.id}/", f"/campaigns/{war.club.id}/map/", f"/armies/{war.a.id}/orders/"):
        assert "Orders are due by 1 March 2999, 18:00 UTC." in war.a.pages.text(path)
    assert ok(war.club.get("chronicle"))["results"][0]["message"] == (
        "Orders for round 1 are due by 1 March 2999, 18:00 UTC."
    )
    assert war.needs()["orders"].endswith("Deadline: 1 March 2999, 18:00 UTC.")


def test_it_goes_with_its_round_and_comes_back_with_it(war):
    ok(set_deadline(war))
    round_ = war.publish()
    assert ok(orders_of(war.a))["deadline"] is None
    assert error(set_deadline(war, round=1)) == (409, "orders_for_another_round")
    war.round(round_, "take-back")
    assert ok(orders_of(war.a))["deadline"] == DUE
    assert ok(set_deadline(war, None))["deadline"] is None


def test_it_is_refused_in_the_past_and_after_the_last_round(war):
    assert error(set_deadline(war, "2020-03-01T18:00:00Z")) == (409, "time_has_passed")
    war.round(war.publish(), "details", {"last": True})
    assert error(set_deadline(war)) == error(order(war.a, "omi")) == (409, "no_more_orders")
    assert "no more orders" in text_of(war.organiser.pages.get(f"/campaigns/{war.club.id}/orders/deadline/"))


def test_an_unfinished_battle_hides_it_from_nobody(war):
    war.publish()
    board = f"/campaigns/{war.club.id}/"
    assert ("orders" in war.needs(), war.step(war.a)["orders_deadline"]) == (False, None)
    ok(set_deadline(war))
    assert ("orders" in war.needs(), war.step(war.a)["orders_deadline"]) == (True, DUE)
    assert "18:00 UTC. Give orders" in war.a.pages.text(board)
    Campaign.objects.update(orders_deadline=timezone.now())
    assert "The deadline has passed, but orders are still taken." in war.a.pages.text(board)
    assert war.needs()["orders"].endswith("The deadline has passed.")
    for player in war.players:
        ok(order(player))
    assert ("orders_given" in war.needs(), war.step(war.a)["orders_deadline"]) == (True, None)


def test_it_is_in_the_calendar_of_those_who_play_until_the_round_is_out(war):
    own, organisers = (ok(one.post("accounts/me/calendar/"))["url"] for one in (war.a, war.organiser))
    ok(set_deadline(war))
    assert [event.start for event in events(own).values()] == [FRIDAY]
    assert events(organisers) == {}
    war.publish()
    assert events(own) == {}


def test_a_stale_form_changes_neither_a_newer_deadline_nor_a_later_rounds(war):
    pages, path = war.organiser.pages, f"/campaigns/{war.club.id}/orders/deadline/"
    untouched, changed, late = (fields_of(pages.get(path)) for _tab in range(3))
    ok(set_deadline(war))
    assert pages.post(path, untouched).status_code == 302
    assert "Nothing is saved yet" in text_of(pages.post(path, {**changed, "deadline": "2999-04-01T18:00"}))
    assert ok(orders_of(war.a))["deadline"] == DUE
    war.publish()
    assert "Orders are now for round 2." in text_of(pages.post(path, {**late, "deadline": "2999-04-01T18:00"}))
    assert ok(orders_of(war.a))["deadline"] is None
    assert pages.post(path, {**fields_of(pages.get(path)), "deadline": "2999-03-01T18:00"}).status_code == 302
    assert ok(orders_of(war.a))["deadline"] == DUE


def test_a_time_long_past_shows_its_year_and_a_zone_without_letters_its_offset():
    with timezone.override("Asia/Vladivostok"):
        assert dates.deadline(datetime(2020, 3, 1, 18, tzinfo=UTC)) == "2 March 2020, 04:00 UTC+10"
