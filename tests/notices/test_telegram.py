import pytest

from armybuilder.notices.bot import Poller

from ..clients import error, ok
from ..stand_in import BOT_TOKEN, hang_up, reply
from .scenes import channel_of, publish, read_all, unread, work


def own(player):
    return ok(player.get("accounts/me/channels/"))["results"]


def link_of(player, **more):
    return ok(player.post("accounts/me/channels/", {"kind": "telegram", **more}))["link"]


def start(far_end, poller, link, **chat):
    far_end.write_to_the_bot(f"/start@kiso_bot {link.partition('=')[2]}", **chat)
    poller.poll()
    work()


@pytest.fixture
def linked(club, far_end, poller):
    player = club.join("Maple")
    club.join("@crane")
    start(far_end, poller, link_of(player))
    far_end.calls.clear()
    return player


@pytest.fixture
def group(club, far_end, poller):
    start(far_end, poller, ok(club.post("channels", {"kind": "telegram"}))["link"], chat=-5, title="Kiso club")
    return f"channels/{channel_of(club)['id']}/test/"


def test_a_deep_link_links_a_player_once(club, far_end, poller):
    player = club.join("Maple")
    assert "Notices on your phone" in player.pages.text(f"/campaigns/{club.id}/")
    player.pages.post("/notices/telegram/")
    link = link_of(player)
    assert link.startswith("https://t.me/kiso_bot?start=")
    assert link in player.pages.get("/notices/channels/").text
    start(far_end, poller, link)
    start(far_end, poller, link, chat=88, language="fr")
    assert far_end.texts(77) == [f"Notices for {player.user.username} will come here. Send /stop to end that."]
    assert far_end.texts(88)[0].startswith("Ce lien")
    assert "Notices on your phone" not in player.pages.text(f"/campaigns/{club.id}/")
    # A page from before the linking.
    player.pages.post("/notices/telegram/")
    assert [(one["state"], one["name"], one["link"]) for one in own(player)] == [("on", "Kenji", None)]


def test_a_persons_link_fails_in_a_group_and_when_it_is_old(club, far_end, poller, later):
    link = link_of(club.organiser)
    start(far_end, poller, link, chat=-5, title="Everyone")
    assert own(club.organiser)[0]["state"] == "unconfirmed"
    later(days=4)
    start(far_end, poller, link)
    assert own(club.organiser) == []
    assert link_of(club.organiser) != link


def test_new_notices_come_in_one_message_that_pings_nobody(club, far_end, linked):
    ok(linked.put(f"channels/{own(linked)[0]['id']}/", {"language": "ru"}))
    [battle] = publish(club)["battles"]
    work()
    [call] = far_end.calls
    assert call.path == f"/bot{BOT_TOKEN}/sendMessage"
    assert "parse_mode" not in call.json
    lines = call.json["text"].splitlines()
    assert lines[:3] == ["Kiso", "Тур 1: ваш противник — @\u200bcrane.", f"http://testserver/battles/{battle['id']}/"]
    assert len(lines) == 5


def test_what_was_read_on_the_site_is_not_sent(club, far_end, linked):
    publish(club)
    read_all(linked)
    work()
    assert far_end.calls == []


@pytest.mark.parametrize("submits_again", [True, False])
def test_a_player_who_edits_their_roster_has_time_to_submit_it_again(far_end, linked, later, submits_again):
    ok(linked.act("submit"))
    ok(linked.do("change_army", set={"name": "Red Maple"}))
    work()
    assert far_end.calls == []
    if submits_again:
        ok(linked.act("submit"))
    later(minutes=6)
    work()
    assert len(far_end.calls) == (not submits_again)


def test_many_notices_are_counted_rather_than_listed(club, far_end, poller):
    start(far_end, poller, link_of(club.organiser))
    for number in range(8):
        club.join(f"{number}")
    publish(club, deadline="2020-01-01T00:00:00Z")
    work()
    assert far_end.texts(77)[1].endswith("More notices: 3\nhttp://testserver/notices/")


def test_nobody_else_can_touch_a_persons_channel(club, linked):
    path = f"channels/{own(linked)[0]['id']}/"
    tried = [club.organiser.post(f"{path}test/"), club.organiser.put(path, {}), club.organiser.delete(path)]
    assert [response.status_code for response in tried] == [404] * 3


def test_a_banned_account_is_sent_nothing(club, far_end, linked):
    linked.user.is_active = False
    linked.user.save()
    publish(club)
    work()
    assert far_end.calls == []


def test_stop_unlinks(far_end, poller, linked):
    far_end.write_to_the_bot("/stop")
    poller.poll()
    assert (own(linked), far_end.texts(77)) == ([], ["No more notices will come here."])


def test_a_blocked_bot_is_switched_off_and_the_site_says_so(club, far_end, linked):
    far_end.script = [reply(403, {"description": "Forbidden: bot was blocked by the user"})]
    publish(club)
    work()
    assert (own(linked)[0]["state"], len(far_end.calls)) == ("off", 1)
    assert "channel_off" in unread(linked)


def test_a_group_is_linked_and_its_chatter_is_ignored(club, far_end, poller, group):
    far_end.write_to_the_bot("/stop", chat=-5, title="Kiso club")
    poller.poll()
    assert (channel_of(club)["name"], channel_of(club)["state"]) == ("Kiso club", "on")
    assert far_end.texts(-5) == ["Pairings, results and standings of “Kiso” will come here."]


def test_a_group_that_is_linked_again_stays_one_channel(club, far_end, poller, group):
    start(far_end, poller, ok(club.post("channels", {"kind": "telegram"}))["link"], chat=-5, title="Renamed")
    assert [one["name"] for one in ok(club.get("channels"))["results"]] == ["Renamed"]


def test_a_group_cannot_be_tested_before_it_is_linked(club, poller):
    added = ok(club.post("channels", {"kind": "telegram"}))
    assert "?startgroup=" in added["link"]
    assert error(club.organiser.post(f"channels/{added['id']}/test/")) == (409, "channel_unconfirmed")


def test_a_group_that_became_a_supergroup_is_followed(club, far_end, group):
    far_end.script = [reply(400, {"parameters": {"migrate_to_chat_id": -1005}})]
    for _ in range(2):
        ok(club.organiser.post(group))
        work()
    assert [call.json["chat_id"] for call in far_end.calls[1:]] == [-5, -1005, -1005]


def test_telegrams_own_wait_is_honoured(club, far_end, group, later):
    far_end.script = [reply(429, {"parameters": {"retry_after": 40}})]
    ok(club.organiser.post(group))
    for seconds, calls in ((0, 2), (30, 2), (11, 3)):
        later(seconds=seconds)
        work()
        assert len(far_end.calls) == calls


def test_only_one_process_polls_until_it_stops(far_end, poller, later):
    other = Poller("other")
    other.poll()
    assert len(far_end.polls) == 1
    later(seconds=31)
    other.poll()
    poller.poll()
    assert len(far_end.polls) == 2


def test_an_update_is_confirmed_once(far_end, poller):
    far_end.write_to_the_bot("Hello")
    for _ in range(3):
        poller.poll()
    assert ([asked["offset"] for asked in far_end.polls[1:]], len(far_end.calls)) == ([0, 111, 0], 1)


@pytest.mark.parametrize(
    ("answer", "logged"),
    [
        (reply(409), "a bot of its own"),
        (reply(401), "Check ARMYBUILDER_TELEGRAM."),
        (hang_up, "unreachable"),
        (reply(body={"result": 5}), "cannot be read"),
    ],
)
def test_a_fault_in_polling_is_logged_once_without_the_token(far_end, poller, caplog, answer, logged):
    far_end.poll_script = [answer] * 2
    assert [poller.poll(), poller.poll()] == [10, 10]
    assert (caplog.text.count(logged), BOT_TOKEN in caplog.text) == (1, False)
