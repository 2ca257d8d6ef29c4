"""A campaign's channels: who may add what, and what they are sent."""

import re

import pytest
from standardwebhooks import Webhook

from armybuilder.accounts.models import IdempotencyKey
from armybuilder.notices.delivery.message import Line, Message
from armybuilder.notices.delivery.tasks import send_post
from armybuilder.notices.models import Channel, PendingChange

from ..armies import army_file, character, unit
from ..clients import error, ok, readable, text_of
from ..club import Club
from ..war.scenes import War
from .scenes import add_channel, channel_of, publish, work

HOSTILE = "@everyone *x* [a](b) <@1> ||y||"


def types(far_end):
    return [call.json["type"] for call in far_end.calls]


def test_a_webhook_gets_a_whole_campaign_signed_and_in_order(club, far_end):
    maple, crane = club.join("Maple"), club.join("Crane")
    secret = add_channel(club, far_end)["secret"]
    [battle] = publish(club)["battles"]
    assert far_end.calls == []
    work()
    for player in (maple, crane):
        ok(player.act("submit"))
    ok(club.organiser.post(f"battles/{battle['id']}/start/"))
    ok(maple.post(f"battles/{battle['id']}/result/", {"winner": 0}))
    work()
    assert types(far_end) == ["round_published"]
    ok(crane.post(f"battles/{battle['id']}/result/", {"winner": 0}))
    work()
    ok(club.post("end"))
    work()
    assert types(far_end) == ["round_published", "won", "standings", "ended"]
    published, won, standings, ended = (Webhook(secret).verify(call.body, call.headers) for call in far_end.calls)
    winner = battle["sides"][0][0]["name"]
    assert set(published) == {"type", "timestamp", "data"}
    assert published["data"]["battles"][0]["id"] == battle["id"]
    assert f" · Round 1\nVictory for {winner} over" in won["data"]["text"]
    assert (won["data"]["battle"], won["data"]["number"]) == (battle["id"], 1)
    assert {row["points"]: row["name"] for row in standings["data"]["standings"]}[3] == winner
    assert ended["data"]["standings"] == standings["data"]["standings"]
    assert len({call.headers["webhook-id"] for call in far_end.calls}) == 4
    assert channel_of(club)["status"] == "delivered"


def test_nothing_from_before_a_channel_and_nothing_secret_is_posted(db, far_end):
    club = Club(reveal="never")
    file = army_file(unit(5, name="Hidden"), characters=[character("Hidden")])
    maple, crane = club.join("Maple", file), club.join("Crane")
    club.fight(maple, crane)
    add_channel(club, far_end)
    work()
    assert far_end.calls == []
    battle = club.fight(maple, crane, fallen=["Hidden"])
    ok(club.post("rounds", {"pairing": "swiss", "name": "Hidden"}))
    ok(club.correct("result", battle=battle, winner=1, preview=True))
    work()
    assert "corrected_won" not in types(far_end)
    ok(club.post("corrections", {"kind": "result", "battle": battle, "winner": 1, "reason": "Hidden"}))
    work()
    assert types(far_end) == ["planned", "won", "standings", "corrected_won", "standings"]
    assert not [call for call in far_end.calls if b"Hidden" in call.body]


def test_a_round_taken_back_before_it_was_posted_shows_no_pairings(club, far_end):
    club.join("Maple"), club.join("Crane")
    add_channel(club, far_end)
    ok(club.organiser.post(f"rounds/{publish(club)['id']}/take-back/"))
    work()
    assert types(far_end) == ["round_published", "round_taken_back"]
    assert b"Maple" not in far_end.calls[0].body


def test_a_moved_club_night_is_posted_with_its_new_time(club, far_end):
    club.join("Maple"), club.join("Crane")
    details = f"rounds/{publish(club)['id']}/details/"
    add_channel(club, far_end)
    for change in ({"name": "Spring"}, {"starts": "2999-03-01T18:00:00Z"}):
        ok(club.organiser.post(details, change))
    work()
    assert types(far_end) == ["round_moved"]
    assert "Friday, 1 March 2999, 18:00 UTC" in far_end.calls[0].json["data"]["text"]


def test_the_next_season_posts_to_the_same_channels(club, far_end):
    secret = add_channel(club, far_end)["secret"]
    following = ok(club.post("next", {"name": "Kiso 2"}))["id"]
    ok(club.organiser.post(f"campaigns/{following}/end/"))
    work()
    [call] = far_end.calls
    assert Webhook(secret).verify(call.body, call.headers)["data"]["campaign"] == following


def test_an_event_that_commits_after_a_later_one_is_posted_too(club, far_end):
    players = [club.join(name) for name in "ABCD"]
    add_channel(club, far_end)
    club.plan(*players[2:])
    club.fight(*players[:2])
    late = PendingChange.objects.get(event__code="won")
    PendingChange.objects.filter(pk=late.pk).delete()
    ok(players[0].act("submit"))
    work()
    late.save()
    work()
    assert types(far_end).count("won") == 1


def test_discord_gets_names_as_text_in_its_language_and_zone(club, far_end):
    club.join(HOSTILE), club.join("Crane")
    add_channel(club, far_end, "discord", "/api/webhooks/1/x?thread_id=5", language="ru", time_zone="Asia/Tokyo")
    publish(club, deadline="2999-03-01T09:00:00Z")
    work()
    [call] = far_end.calls
    assert call.path == "/api/webhooks/1/x?thread_id=5&wait=true"
    assert call.json["allowed_mentions"] == {"parse": []}
    text = call.json["content"]
    assert "@\u200beveryone \\*x\\* \\[a\\](b) \\<@\u200b1\\> \\|\\|y\\|\\|" in text
    assert "Тур 1" in text
    assert "18\\:00 JST" in text
    assert text.endswith(f"\nhttp://testserver/campaigns/{club.id}/")


@pytest.mark.parametrize("letter", ["*", "@", "𠮷"])
@pytest.mark.parametrize(("kind", "field", "most"), [("discord", "content", 2000), ("telegram", "text", 4096)])
def test_a_long_post_comes_in_parts_that_fit(club, far_end, kind, field, most, letter):
    ok(club.post("channels", {"kind": kind, "url": "-5" if kind == "telegram" else far_end.url}))
    lines = [Line(text=letter * 5000), *[Line(text=letter * 130)] * 256, Line(url="http://club.example/")]
    send_post(Channel.objects.get(), Message(type="standings", title=letter * 170, lines=lines))
    work()
    texts = [call.json[field] for call in far_end.calls]
    assert len(texts) == 10
    assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= most
    assert texts[-1].endswith("…\nhttp://club.example/")


@pytest.mark.slow
def test_chats_get_the_maps_picture_and_a_webhook_its_address(club, far_end):
    war = War(club)
    add_channel(club, far_end, "discord", "/discord")
    add_channel(club, far_end)
    ok(club.post("channels", {"kind": "telegram", "url": "-1005"}))
    war.publish()
    work()
    _text, discord, webhook, _also_text, telegram = far_end.calls
    assert discord.form["files[0]"].startswith(b"\x89PNG")
    assert b'"parse": []' in discord.form["payload_json"]
    assert (telegram.form["chat_id"], telegram.form["photo"]) == (b"-1005", discord.form["files[0]"])
    address = webhook.json["data"]["map"].removeprefix("http://testserver/api/v1/")
    assert war.a.get(address).content.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/x",
        "https://discord.com:444/x",
        "https://discord.com.club.example/x",
        "https://discord.com@club.example/x",
        "https://club.example\\@discord.com/x",
        "https://club.example#discord.com",
        "https://me:pw@discord.com/x",
        "https://127.0.0.1/x",
        "discord.com/x",
        "https://discord.com:x/",
        "https://xn--/",
        "",
    ],
)
def test_only_the_listed_hosts_are_taken(club, url):
    assert error(club.post("channels", {"kind": "discord", "url": url})) == (400, "unreadable")


def test_an_address_is_taken_as_it_is_pasted_and_only_once(club):
    added = ok(club.post("channels", {"kind": "discord", "url": " https://Discord.com:443/api/webhooks/1/x\n"}))
    assert (added["name"], "secret" in added) == ("discord.com", False)
    again = club.post("channels", {"kind": "discord", "url": "https://Discord.com:443/api/webhooks/1/x"})
    assert error(again) == (409, "channel_exists")


def test_a_campaign_has_at_most_five(club, far_end):
    for number in range(5):
        add_channel(club, far_end, path=f"/{number}")
    refused = club.post("channels", {"kind": "webhook", "url": far_end.url})
    assert error(refused) == (409, "too_many_channels")
    assert club.organiser.delete(f"channels/{channel_of(club)['id']}/").status_code == 204
    add_channel(club, far_end)


@pytest.mark.parametrize("more", [{"language": "de"}, {"time_zone": "../etc"}, {"kind": "telegram", "url": "77"}])
def test_a_bad_field_is_named(club, far_end, more):
    refused = club.post("channels", {"kind": "webhook", "url": far_end.url, **more})
    assert refused.json()["error"]["details"][0]["place"] == list(more)[-1]


def test_the_secret_is_shown_once_and_the_address_never(club, far_end):
    pages = club.organiser.pages
    shown = pages.fill(f"/campaigns/{club.id}/channels/new/webhook/", url=f"{far_end.url}/hook/s3cret")
    secret = re.search(r"whsec_\S+", text_of(shown))[0]
    body = {"kind": "webhook", "url": f"{far_end.url}/other/s3cret"}
    for status in (201, 409):
        assert club.organiser.post(f"campaigns/{club.id}/channels/", body, Idempotency_Key="k").status_code == status
    everything = [pages.get(f"/campaigns/{club.id}/channels/").text, club.get("channels").text]
    everything += [
        readable(club.organiser.get(path)) for path in ("accounts/me/data.zip", f"campaigns/{club.id}/chronicle/")
    ]
    everything += IdempotencyKey.objects.values_list("body", flat=True)
    assert Channel.objects.filter(secret=secret).count() == 1
    assert not re.search("s3cret|whsec_", "".join(everything))


def test_the_page_tests_a_channel_and_shows_how_it_went(club, far_end):
    pages, page = club.organiser.pages, f"/campaigns/{club.id}/channels/"
    assert "only addresses that begin with" in text_of(pages.fill(f"{page}new/discord/", url="https://club.example/"))
    assert pages.fill(f"{page}new/discord/", url=far_end.url)["Location"] == page
    pages.post(f"/channels/{channel_of(club)['id']}/test/")
    asking = re.search(r'hx-get="(.*?)"', pages.get(page).text)[1]
    assert pages.get(asking, headers={"HX-Request": "true"}).status_code == 204
    work()
    assert "was delivered" in pages.text(asking, headers={"HX-Request": "true"})
    assert "This is a test" in far_end.calls[0].json["content"]


def test_a_site_with_nothing_set_up_shows_none_of_it(club):
    pages = club.organiser.pages
    shown = "".join(pages.text(path) for path in ("/notices/", "/account/", f"/campaigns/{club.id}/manage/"))
    assert not re.search("Telegram|Discord|[Ee]-mail|your phone|club’s chat", shown)
    assert error(club.post("channels", {"kind": "telegram"})) == (409, "no_telegram")
    own = club.organiser.post("accounts/me/channels/", {"kind": "email", "email": "a@club.example"})
    assert error(own) == (409, "no_mailed_notices")
