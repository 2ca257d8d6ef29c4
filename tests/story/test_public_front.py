"""What a visitor sees, and asking to join."""

import re

import pytest

from ..clients import Api, Pages, error, ok
from ..club import Player
from ..factories import UserFactory
from ..pictures import jpeg, upload


@pytest.fixture
def photo(told):
    ok(told.write(told.one, "At the ford", honour="unit:5"))
    [round_] = ok(told.club.get("rounds"))["results"]
    ok(told.organiser.post(f"rounds/{round_['id']}/dispatch/", {"text": "Snowfall"}))
    return ok(upload(told.one, f"battles/{told.battle}/photos/", jpeg(), caption="Banners"))["id"]


def all_that_is_public(token):
    answers = [Api().get(path) for path in (f"public/{token}/", f"public/{token}/story/", "club/")]
    return " ".join(answer.text for answer in [*answers, Pages().get(f"/public/{token}/"), Pages().get("/")])


def test_reports_photos_and_names_go_public_only_by_the_further_switch(told, photo):
    personal = ["At the ford", "Snowfall", "Banners", told.one.user.username]
    token = told.publish(introduction="Six *armies*", listed=True)
    ok(told.club.post("end"))
    picture = f"public/{token}/pictures/{photo}/"
    assert "Six <em>armies</em>" in all_that_is_public(token)
    assert ([word for word in personal if word in all_that_is_public(token)], Api().get(picture).status_code) == (
        [],
        404,
    )

    told.publish(public_story=True)
    assert [word for word in personal if word in all_that_is_public(token)] == personal
    assert Api().get(picture)["Content-Type"] == "image/jpeg"
    assert [name for name in ("Shadow", "Aki") if name in all_that_is_public(token)] == []
    assert told.club.chronicle(told.two)[0]["code"] == "story_public"
    assert "names are public" in told.two.pages.text(f"/campaigns/{told.club.id}/")


def test_revoking_the_link_takes_both_switches_back(told, photo):
    told.publish(public_story=True, listed=True)
    ok(told.club.post("public", {"on": False}))
    again = ok(told.club.post("public"))
    assert (again["public_story"], again["listed"], ok(Api().get("club/"))["results"]) == (False, False, [])


def test_a_chat_gets_a_preview_with_the_map(told):
    ok(told.club.post("map"))
    token = told.publish(introduction='# War\n\n"Six" <b>armies')
    page = Pages().get(f"/public/{token}/").text
    preview = dict(re.findall(r'property="og:(\w+)"\s+content="(.*?)"', page))
    assert (preview["title"], preview["description"]) == ("Kiso", "War &quot;Six&quot; &lt;b&gt;armies")
    assert Pages().get(preview["image"]).content[:4] == b"\x89PNG"


def test_a_visitor_asks_and_is_invited(told):
    token, visitor = told.publish(), Player(UserFactory())
    visitor.pages.fill(f"/public/{token}/ask/", message="I have Uchida")
    assert ok(visitor.post(f"public/{token}/ask/")) == {"state": "asked", "invite": None}
    assert error(told.club.get("", visitor)) == (404, "not_found")
    [need] = [need for need in ok(told.club.get(""))["needs"] if need["code"] == "applicant"]
    assert need["message"] == f"{visitor.user.username} asks to join. I have Uchida"

    told.club.post(f"applicants/{need['applicant']}", {"accept": True})
    assert "You are invited to “Kiso”" in visitor.pages.text("/")
    [invitation] = ok(visitor.get("accounts/me/invitations/"))["results"]
    ok(told.club.post("entries", {"invite": invitation["invite"], "clan": "uchida"}, visitor))
    assert ok(told.club.get("applicants"))["results"] == []


def test_one_who_is_declined_cannot_ask_again_and_a_revoked_invitation_closes_the_door(told):
    token, visitor = told.publish(), Player(UserFactory())
    ok(visitor.post(f"public/{token}/ask/"))
    told.club.post(f"applicants/{ok(told.club.get('applicants'))['results'][0]['id']}", {"accept": False})
    assert ok(visitor.post(f"public/{token}/ask/")) == {"state": "declined", "invite": None}
    assert "The organiser cannot take you" in visitor.pages.text(f"/public/{token}/ask/", follow=True)
    ok(told.club.post("invite", {"on": False}))
    assert error(Api(UserFactory()).post(f"public/{token}/ask/")) == (409, "takes_no_requests")
    assert "Ask to join" not in Pages().text(f"/public/{token}/")


@pytest.mark.parametrize(("accept", "state"), [(True, "invited"), (False, "declined")])
def test_a_stale_answer_does_not_overturn_the_first(told, accept, state):
    token, visitor = told.publish(), Player(UserFactory())
    ok(visitor.post(f"public/{token}/ask/"))
    path = f"applicants/{ok(told.club.get('applicants'))['results'][0]['id']}"
    for _twice in range(2):
        assert told.club.post(path, {"accept": accept}).status_code == 204
    assert error(told.club.post(path, {"accept": not accept})) == (409, "request_answered")
    assert ok(visitor.post(f"public/{token}/ask/"))["state"] == state


def test_the_front_page_names_a_listed_campaigns_champion(told):
    told.publish(listed=True)
    assert "At this club Kiso round 1 · 2 armies" in Pages().text("/")
    ok(told.club.post("end"))
    assert "At this club Kiso ★ One champion" in Pages().text("/")
