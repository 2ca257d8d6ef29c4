"""A far end that fails, hangs or refuses, and a site that is interrupted."""

import datetime

import pytest
from django.db import OperationalError
from django.utils import timezone
from django.utils.http import http_date
from django_tasks_db.models import DBTaskResult

from armybuilder.notices import following, leases, upkeep
from armybuilder.notices.delivery import calls, tasks
from armybuilder.notices.delivery.worker import run_tasks

from ..clients import error, ok
from ..stand_in import StandIn, flood, hang, hang_up, reply, trickle
from .scenes import add_channel, channel_of, notices, publish, unread, work


@pytest.fixture
def posted(club, far_end):
    """A webhook, with one message waiting."""
    club.join("Maple"), club.join("Crane")
    add_channel(club, far_end)
    round_ = publish(club)
    following.follow_changed()
    return round_


def seconds_to_wait(club):
    return (datetime.datetime.fromisoformat(channel_of(club)["next_try"]) - timezone.now()).total_seconds()


@pytest.mark.parametrize(
    ("answer", "status"),
    [(reply(500), "failed"), (reply(404), "failed"), (hang_up, "unreachable"), (hang, "timeout"), (trickle, "timeout")],
)
def test_a_failure_is_tried_again_within_15_seconds_with_the_same_id(
    club, far_end, posted, later, monkeypatch, caplog, answer, status
):
    far_end.script = [answer]
    with monkeypatch.context() as patched:
        if status == "timeout":
            patched.setattr(calls, "SECONDS", 1)
        work()
    work()
    assert (len(far_end.calls), channel_of(club)["status"]) == (1, status)
    later(seconds=14)
    work()
    first, second = far_end.calls
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert (channel_of(club)["status"], DBTaskResult.objects.count()) == ("delivered", 0)
    assert "s3cret" not in caplog.text


def test_an_endless_answer_is_cut_off(club, far_end, posted):
    far_end.script = [flood]
    work()
    assert channel_of(club)["status"] == "delivered"


def test_no_redirect_is_followed(club, far_end, posted):
    with StandIn() as elsewhere:
        far_end.script = [reply(307, Location=elsewhere.url)]
        work()
    assert (elsewhere.calls, channel_of(club)["status"]) == ([], "redirected")


def test_a_host_that_the_owner_has_struck_off_is_not_called(club, far_end, posted, settings):
    settings.WEBHOOK_HOSTS = []
    work()
    assert (far_end.calls, channel_of(club)["state"]) == ([], "off")
    assert error(club.organiser.post(f"channels/{channel_of(club)['id']}/test/")) == (409, "channel_not_allowed")


@pytest.mark.parametrize(("asked", "waited"), [("600", 600), ("date", 600), ("1e99", 86400), ("nan", 4), ("-1", 4)])
def test_retry_after_is_honoured(club, far_end, posted, asked, waited):
    date = http_date(timezone.now().timestamp() + 600)
    far_end.script = [reply(429, Retry_After=date if asked == "date" else asked)]
    work()
    assert seconds_to_wait(club) == pytest.approx(waited, abs=3)


def test_later_messages_wait_their_turn_and_other_channels_do_not(club, far_end, posted, later):
    far_end.script = [reply(429, Retry_After=60), reply(), reply(503)]
    work()
    add_channel(club, far_end, path="/other")
    ok(club.organiser.post(f"rounds/{posted['id']}/take-back/"))
    ok(club.organiser.post(f"channels/{channel_of(club)['id']}/test/"))
    work()
    assert [call.path for call in far_end.calls[1:]] == ["/other"]
    for _ in range(2):
        later(seconds=61)
        work()
    sent = [call.json["type"] for call in far_end.calls[2:]]
    assert sent == ["round_published", "round_published", "test", "round_taken_back"]


def test_a_test_sends_what_waited_first(club, far_end, posted):
    far_end.script = [reply(503)]
    work()
    ok(club.organiser.post(f"channels/{channel_of(club)['id']}/test/"))
    work()
    assert [call.json["type"] for call in far_end.calls] == ["round_published", "round_published", "test"]


def test_it_backs_off_for_about_a_day_and_then_is_switched_off_and_says_so(club, far_end, posted, later):
    far_end.script = [reply(500)] * tasks.MOST_FAILURES
    waits = []
    work()
    while channel_of(club)["state"] == "on":
        waits.append(seconds_to_wait(club))
        later(seconds=waits[-1] + 0.1)
        run_tasks("one")
    assert waits[:4] == pytest.approx([4, 8, 16, 32], abs=2)
    assert 22 < sum(waits) / 3600 < 26
    assert "channel_off" in unread(club.organiser)
    ok(club.organiser.post(f"channels/{channel_of(club)['id']}/test/"))
    work()
    assert (channel_of(club)["state"], far_end.calls[-1].json["type"]) == ("on", "test")
    assert "channel_off" not in unread(club.organiser)


@pytest.mark.parametrize(
    ("kind", "status", "state"), [("webhook", 410, "off"), ("discord", 404, "off"), ("discord", 400, "on")]
)
def test_a_final_refusal_is_not_tried_again(club, far_end, later, kind, status, state):
    ok(club.organiser.post(f"channels/{add_channel(club, far_end, kind)['id']}/test/"))
    far_end.script = [reply(status)]
    work()
    later(days=1)
    work()
    assert (len(far_end.calls), channel_of(club)["state"]) == (1, state)
    said = [notice["message"] for notice in notices(club.organiser) if notice["code"] == "channel_off"]
    assert said == [
        f"Messages to 127.0.0.1 ({channel_of(club)['kind_name']}) are switched off, since they do not arrive."
    ] * (state == "off")


def test_a_killed_processs_task_is_taken_up_once_its_lease_ends(far_end, posted, later):
    assert leases.take("deliveries", "killed", 20)
    DBTaskResult.objects.get().claim("killed")
    work()
    assert far_end.calls == []
    later(seconds=21)
    work()
    assert len(far_end.calls) == 1


@pytest.mark.parametrize(("crashes", "delivered"), [(1, 1), (9, 0)])
def test_a_task_that_raised_runs_again_but_not_for_ever(far_end, posted, later, monkeypatch, crashes, delivered):
    faults = [OperationalError("The database is away")] * crashes

    def is_allowed(channel):
        if faults:
            raise faults.pop()
        return True

    monkeypatch.setattr(tasks, "is_allowed", is_allowed)
    for _ in range(7):
        work()
        later(seconds=11)
    assert (len(far_end.calls), DBTaskResult.objects.count()) == (delivered, 0)


def test_a_removed_channel_gets_nothing_more(club, far_end, posted):
    club.organiser.delete(f"channels/{channel_of(club)['id']}/")
    work()
    assert far_end.calls == []


def test_a_restored_site_sends_nothing_old(club, far_end, posted):
    ok(club.organiser.post(f"rounds/{posted['id']}/take-back/"))
    upkeep.forget_what_was_unsent()
    following.follow_restored()
    work()
    assert far_end.calls == []
    ok(club.organiser.post(f"rounds/{posted['id']}/publish/"))
    work()
    assert len(far_end.calls) == 1
