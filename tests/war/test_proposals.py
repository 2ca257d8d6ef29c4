"""A round that is not published follows whatever happens meanwhile."""

import pytest

from campaigns import rounds
from campaigns.models import Round

from ..clients import error, ok, pdf_pages
from .scenes import War


def test_its_claims_follow_a_result(club):
    war = War(club)
    [first] = war.publish()["battles"]
    proposal = war.propose()
    [second] = proposal["battles"]
    before = war.claims(second["id"])
    war.win(first["id"], war.a)
    shown = war.claims(second["id"])
    war.round(proposal, "publish")
    assert before != shown == war.claims(second["id"])


@pytest.mark.parametrize("how", ["promoted", "joins"])
def test_orders_close_when_an_organiser_comes_to_play(club, how):
    war = War(club)
    war.propose()
    ok(war.b.act("orders", {"provinces": ["mino"]}))
    if how == "promoted":
        club.post("organisers", {"username": war.a.user.username})
    else:
        ok(club.post("entries", {"clan": "uchida"}))
    assert error(war.b.act("orders", {"provinces": ["iga"]})) == (409, "orders_closed")


def test_publishing_never_takes_a_round_that_replaced_it(club, monkeypatch):
    proposal, real = War(club).propose(), rounds.as_organiser

    def overtaken(*arguments):
        Round.objects.all().delete()
        Round.objects.create(campaign_id=club.id, number=1)
        return real(*arguments)

    monkeypatch.setattr(rounds, "as_organiser", overtaken)
    assert club.organiser.post(f"rounds/{proposal['id']}/publish/").status_code == 404


def test_no_orders_are_asked_for_after_the_last_round(club):
    war = War(club)
    club.organiser.pages.fill(f"/campaigns/{club.id}/rounds/new/", last="on")
    ok(war.a.act("orders", {"provinces": ["omi"]}))
    [battle] = war.round(ok(club.get("rounds"))["results"][0], "publish")["battles"]
    war.win(battle["id"], war.a)
    assert ok(club.get("", war.b))["next_steps"][0]["code"] == "build"
    assert error(war.b.act("orders", {"provinces": ["mino"]})) == (409, "no_more_orders")


def test_closing_the_orders_while_a_round_is_played_is_asked_about(club):
    war = War(club)
    club.post("organisers", {"username": war.a.user.username})
    page = f"/campaigns/{club.id}/rounds/new/"
    assert "data-confirm" not in war.a.pages.get(page).text
    war.publish()
    assert 'data-confirm="An earlier round is still being played.' in war.a.pages.get(page).text


def test_a_round_that_is_being_fought_is_not_called_past(club):
    war = War(club)
    battles = war.publish()["battles"]
    path = f"/campaigns/{club.id}/book.pdf"
    assert "After round 1" not in " ".join(pdf_pages(war.a.pages.get(path).content))
    for battle in battles:
        ok(club.organiser.post(f"battles/{battle['id']}/forfeit/", {"winner": 0}))
    assert "After round 1" in " ".join(pdf_pages(war.a.pages.get(path).content))
