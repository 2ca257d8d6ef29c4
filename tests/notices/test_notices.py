"""Who is told what on the site, and when."""

import re

import pytest

from armybuilder.notices import following, upkeep
from armybuilder.notices.models import LastCheck, Notice, PendingChange

from ..armies import army_file, character, unit
from ..clients import Api, at_once, error, ok
from ..club import Club, Player
from ..factories import PASSWORD, UserFactory
from ..war.scenes import War
from .scenes import from_now, notices, publish, read_all, unread, work


@pytest.fixture
def pair(club):
    return club.join("Maple", army_file(unit(5))), club.join("Crane")


def told(player, code, **headers):
    [notice] = [notice for notice in notices(player, **headers) if notice["code"] == code]
    return notice


def test_a_pairing_is_told_once_it_is_published_and_only_once(club, pair):
    round_ = ok(club.post("rounds", {"pairing": "swiss"}))
    assert notices(pair[0]) == []
    ok(club.organiser.post(f"rounds/{round_['id']}/publish/"))
    paired = told(pair[0], "paired")
    assert (paired["message"], paired["read"]) == ("Round 1: you play against Crane.", False)
    assert paired["url"] == f"http://testserver/battles/{round_['battles'][0]['id']}/"
    ok(pair[1].act("submit"))
    assert unread(pair[0]) == ["paired", "roster_due"]
    assert unread(pair[1]) == ["paired"]


def test_a_notice_is_in_its_readers_language_and_zone(club, pair):
    publish(club, deadline="2999-03-01T18:00:00Z")
    assert told(pair[0], "paired", Accept_Language="ru")["message"] == "Тур 1: ваш противник — Crane."
    pages = pair[0].pages
    pages.cookies["timezone"] = "Europe/Moscow"
    assert "Submit your roster by 1 March 2999, 21:00 MSK." in pages.text("/notices/")


def test_the_count_stands_on_every_page_until_the_list_is_opened(club, pair):
    publish(club)
    work()
    pages = pair[0].pages
    assert "New notices: 2" in pages.text("/armies/")
    assert pages.text("/notices/").count(" new Kiso") == 2
    assert "New notices" not in pages.text("/armies/")


def test_marking_as_read_spares_what_came_later(club, pair):
    publish(club)
    newest, older = notices(pair[0])
    assert ok(pair[0].post("notices/unread/", {"through": older["id"]})) == {"unread": 1}
    assert unread(pair[0]) == [newest["code"]]
    assert ok(pair[1].get("notices/unread/")) == {"unread": 2}


def test_the_odd_army_out_hears_of_its_bye(club, pair):
    players = [*pair, club.join("Third")]
    publish(club)
    assert sorted(unread(player) for player in players) == [["bye"], *[["paired", "roster_due"]] * 2]


def test_a_keeper_is_not_told_as_a_player_of_each_army_that_they_keep(club, pair):
    for name in ("Guest", "Other guest"):
        ok(club.post("kept", {"player": name, "clan": "uchida"}))
    publish(club)
    assert notices(club.organiser) == []


def test_a_round_that_is_taken_back_calls_the_battle_off(club, pair):
    round_ = publish(club)
    work()
    ok(club.organiser.post(f"rounds/{round_['id']}/take-back/"))
    assert unread(pair[0]) == ["called_off"]
    page = pair[0].pages.get("/notices/").text
    assert (told(pair[0], "paired")["settled"], "/battles/" in page, page.count(">past<")) == (True, False, 2)


def test_a_drop_out_and_the_forfeit_that_follows_are_told_to_the_opponent(club, pair):
    [battle] = publish(club)["battles"]
    work()
    pair[1].act("leave")
    assert unread(pair[0]) == ["dropped_out"]
    ok(club.organiser.post(f"battles/{battle['id']}/forfeit/", {"winner": 0}))
    assert unread(pair[0]) == ["forfeit"]


def test_another_rounds_battle_does_not_hide_that_one_is_off(club, pair):
    publish(club)
    second = publish(club)
    read_all(*pair)
    assert club.organiser.delete(f"battles/{second['battles'][0]['id']}/").status_code == 204
    assert unread(pair[0]) == ["called_off"]


def test_the_dead_are_still_asked_for_once_the_next_round_is_out(db):
    club = Club(reveal="never")
    rival, playing = club.join("Maple"), club.join("Crane")
    club.post("organisers", {"username": playing.user.username})
    battle = club.start(rival, playing)
    publish(club)
    ok(playing.post(f"battles/{battle}/result/", {"winner": 1}))
    assert "casualties" in unread(rival)


def test_a_battle_that_is_fought_is_not_called_off(club, pair):
    battle = club.start(*pair)
    work()
    ok(club.organiser.post(f"battles/{battle}/result/", {"winner": 0}))
    assert (unread(pair[0]), unread(pair[1])) == (["win"], ["loss"])
    ok(club.correct("result", battle=battle, winner=None))
    assert unread(pair[0]) == unread(pair[1]) == ["draw"]


def test_a_new_table_and_a_time_that_is_dropped_are_told(club, pair):
    details = f"battles/{club.plan(*pair, starts='2999-03-01T18:00:00Z')}/details/"
    read_all(*pair)
    ok(club.organiser.post(details, {"table": 7}))
    assert notices(pair[0])[0]["message"].endswith("Friday, 1 March 2999, 18:00 UTC (table 7).")
    ok(club.organiser.post(details, {"starts": None}))
    assert unread(pair[0]) == ["time_off"]


def test_a_roster_that_is_returned_withdrawn_or_made_illegal(club, pair):
    maple, crane = pair
    ok(maple.act("submit"))
    ok(club.tool(maple, "return", {"comment": "Name {the} units"}))
    assert told(maple, "returned")["message"] == "The organiser returned your roster: Name {the} units"
    assert notices(crane) == []
    ok(maple.act("submit"))
    assert unread(maple) == []
    ok(maple.do("change_army", set={"name": "Red Maple"}))
    assert unread(maple) == ["withdrawn"]
    ok(maple.act("submit"))
    ok(club.correct("limits", army=maple.id, adjustments={"core": -199, "reinforcement": -50}))
    assert unread(maple) == ["illegal"]


def test_a_battles_steps_are_told_to_whoever_must_move(club, pair):
    maple, crane = pair
    battle = f"battles/{club.plan(*pair)}/"
    for player in pair:
        ok(player.act("submit"))
    read_all(*pair)
    time = from_now(days=3)
    ok(maple.post(f"{battle}times/", {"times": [time]}))
    assert (unread(maple), unread(crane)) == ([], ["time_proposed"])
    ok(crane.post(f"{battle}times/accept/", {"starts": time}))
    assert unread(maple) == unread(crane) == ["time_set"]
    read_all(*pair)
    ok(maple.post(f"{battle}start/"))
    assert (unread(maple), unread(crane)) == ([], ["opponent_ready"])
    ok(crane.post(f"{battle}start/"))
    ok(crane.post(f"{battle}result/", {"winner": 1}))
    assert (unread(maple), unread(crane)) == (["result_waits"], [])


def test_a_proposed_time_that_lapses_makes_no_new_notice(club, pair, later):
    battle = club.plan(*pair)
    ok(pair[0].post(f"battles/{battle}/times/", {"times": [from_now(hours=1), from_now(days=3)]}))
    assert ";" in told(pair[1], "time_proposed")["message"]
    read_all(pair[1])
    later(hours=2)
    assert ";" not in told(pair[1], "time_proposed")["message"]
    assert unread(pair[1]) == []


def test_the_late_are_reminded_a_day_before_the_deadline_and_then_the_organiser_hears(club, pair, later):
    publish(club, deadline=from_now(hours=24, minutes=30))
    ok(pair[1].act("submit"))
    read_all(*pair, club.organiser)
    later(minutes=29)
    assert unread(pair[0]) == []
    later(minutes=2)
    assert (unread(pair[0]), unread(pair[1])) == (["reminder"], [])
    read_all(pair[0])
    later(hours=24)
    assert (unread(pair[0]), unread(club.organiser)) == ([], ["needs_late"])


def test_a_battle_with_no_result_is_asked_after(club, pair, later):
    club.start(*pair, starts=from_now(hours=1))
    read_all(*pair)
    later(hours=24)
    assert unread(pair[0]) == []
    later(hours=2)
    assert unread(pair[0]) == unread(pair[1]) == ["result_due"]


def test_plans_and_orders_are_due(db):
    war = War(Club(plans=True))
    assert told(war.a, "orders_due")["url"].endswith(f"/armies/{war.a.id}/orders/")
    ok(war.a.post(f"armies/{war.a.id}/orders/", {"provinces": ["omi"]}))
    assert (unread(war.a), unread(war.b)) == ([], ["orders_due"])
    war.club.start(war.a, war.b)
    assert told(war.b, "plan_due")["message"] == "The rosters are sealed. Deploy your army."


@pytest.mark.parametrize("still_fighting", [False, True])
def test_orders_are_asked_for_by_their_deadline_and_again_a_day_before(club, later, still_fighting):
    war = War(club)
    if still_fighting:
        war.publish()
    read_all(*war.players)
    ok(club.post("orders/deadline", {"deadline": from_now(hours=24, minutes=30)}))
    assert unread(war.a) == unread(war.b) == ["orders_due_by"]
    ok(war.b.act("orders", {"provinces": []}))
    read_all(*war.players)
    later(minutes=29)
    assert unread(war.a) == []
    later(minutes=2)
    assert (unread(war.a), unread(war.b)) == (["orders_reminder"], [])


def test_the_organiser_hears_when_the_orders_deadline_passes_and_when_all_are_in(club, later):
    war = War(club)
    ok(club.post("orders/deadline", {"deadline": from_now(hours=2)}))
    read_all(club.organiser)
    later(hours=3)
    assert unread(club.organiser) == ["needs_orders"]
    assert told(club.organiser, "needs_orders")["message"].endswith("The deadline has passed.")
    for player in war.players:
        ok(player.act("orders", {"provinces": []}))
    assert unread(club.organiser) == ["needs_orders_given"]


def test_remind_asks_for_orders_with_a_deadline_beside_an_unfinished_battle(club):
    war = War(club)
    war.publish()
    ok(club.post("orders/deadline", {"deadline": from_now(hours=48)}))
    assert ok(club.post("remind", {"army": war.a.id}))["names"] == ["A"]
    paths = {notice["url"].partition(war.a.id)[2] for notice in notices(war.a) if notice["code"] == "reminded"}
    assert paths == {"/", "/orders/"}


def test_every_need_is_a_notice_until_it_is_met(db):
    club = Club(organisers_roll=True)
    player = club.join("Maple")
    assert told(club.organiser, "needs_invite")["read"]
    assert player.act("characters", {"part": "core"}).status_code == 202
    needs = ok(club.get("", club.organiser))["needs"]
    assert {one["message"] for one in notices(club.organiser)} == {need["message"] for need in needs}
    assert (
        told(club.organiser, "needs_roll", Accept_Language="fr")["message"]
        == "Maple\u00a0: le joueur demande un tirage."
    )
    club.join("Crane")
    assert [notice["code"] for notice in notices(club.organiser)] == ["needs_pair", "needs_roll"]
    assert unread(club.organiser) == ["needs_roll"]


def test_a_dispute_is_new_to_the_organiser(club, pair):
    battle = club.start(*pair)
    ok(pair[0].post(f"battles/{battle}/result/", {"winner": 0}))
    read_all(club.organiser)
    ok(pair[1].post(f"battles/{battle}/result/", {"winner": 1}))
    assert ["disputed" in unread(player) for player in pair] == [True, False]
    notice = told(club.organiser, "needs_decide")
    assert (notice["message"], notice["read"]) == ("Maple against Crane: the result is disputed.", False)


def test_an_organiser_who_plays_is_not_told_what_a_rivals_roster_holds(club):
    rival = club.join("Maple", army_file(characters=[character("aki", office="karo")]))
    playing = club.join("Crane")
    club.post("organisers", {"username": playing.user.username})
    club.fight(rival, playing)
    ok(club.correct("limits", army=rival.id, adjustments={"core": -199, "reinforcement": -50}))
    assert "cheapest" in told(club.organiser, "needs_dead_end")["message"]
    assert told(playing, "needs_dead_end")["message"] == "Maple cannot be made legal by its player."
    club.post("organisers", {"username": playing.user.username, "on": False})
    assert not [notice for notice in notices(playing) if notice["code"].startswith("needs_")]


def test_an_invitation_is_told_and_whoever_leaves_keeps_no_notices(club, pair):
    public = ok(club.post("front", {"listed": True}))["public"]
    asker = Api(UserFactory())
    ok(asker.post(f"public/{public}/ask/"))
    applicant = ok(club.get("applicants"))["results"][0]["id"]
    assert "needs_applicant" in unread(club.organiser)
    club.post(f"applicants/{applicant}", {"accept": True})
    ok(pair[0].act("submit"))
    ok(pair[0].act("withdraw"))
    work()
    assert (unread(asker), unread(pair[0])) == (["invited"], ["withdrawn"])
    assert pair[0].act("leave").status_code < 300
    work()
    assert notices(pair[0]) == []


def test_a_deleted_account_leaves_no_name_in_the_organisers_notices(club):
    asker = Api(UserFactory(username="Ronin"))
    ok(asker.post(f"public/{ok(club.post('front', {'listed': True}))['public']}/ask/"))
    assert "Ronin" in club.organiser.get("notices/").text
    assert asker.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 204
    assert "Ronin" not in club.organiser.get("notices/").text


def test_a_preview_tells_nobody(club, pair):
    ok(pair[0].act("submit"))
    work()
    ok(club.correct("limits", army=pair[0].id, adjustments={"core": -199, "reinforcement": -50}, preview=True))
    assert (PendingChange.objects.count(), notices(pair[0])) == (0, [])


def test_what_held_before_a_restore_is_no_news_but_what_follows_is(club, pair):
    publish(club)
    upkeep.forget_what_was_unsent()
    following.follow_restored()
    assert notices(pair[0]) == notices(club.organiser) == []
    ok(pair[0].act("submit"))
    ok(club.tool(pair[0], "return", {"comment": "Again"}))
    assert unread(pair[0]) == ["returned"]


def test_a_campaign_that_moves_while_it_is_read_is_read_again(club, pair, monkeypatch):
    round_, real = publish(club), following._all_due

    def overtaken(board):
        due = real(board)
        ok(club.organiser.post(f"rounds/{round_['id']}/take-back/"))
        return due

    with monkeypatch.context() as patched:
        patched.setattr(following, "_all_due", overtaken)
        work()
    assert (Notice.objects.count(), LastCheck.objects.count()) == (0, 0)
    assert notices(pair[0]) == []


def test_one_campaigns_fault_stops_no_other(club, pair, monkeypatch, caplog):
    broken, real = Club(), following._all_due
    publish(club)
    monkeypatch.setattr(following, "_all_due", lambda board: 1 / 0 if str(board.id) == broken.id else real(board))
    for _ in range(5):
        work()
    assert (unread(pair[0]), len(caplog.records)) == (["paired", "roster_due"], 3)


def test_a_quiet_site_is_checked_with_one_query(club, pair, later, django_assert_num_queries):
    work()
    later(minutes=6)
    work()
    later(minutes=6)
    with django_assert_num_queries(1):
        following.follow_changed()


@pytest.mark.django_db(transaction=True)
def test_two_processes_make_each_notice_once():
    club = Club()
    players = club.join("Maple"), club.join("Crane")
    publish(club)
    at_once(following.follow_changed, following.follow_changed, lambda: notices(players[0]))
    assert [unread(player) for player in players] == [["paired", "roster_due"]] * 2


class TestRemind:
    def test_it_reaches_those_who_owe_something_at_most_hourly(self, club, pair, later):
        publish(club)
        ok(pair[1].act("submit"))
        read_all(*pair)
        assert ok(club.post("remind")) == {"names": ["Maple"]}
        notice = told(pair[0], "reminded")
        assert notice["message"] == "The organiser reminds you: Prepare your roster for battle 1, and submit it."
        assert notice["url"].endswith(f"/armies/{pair[0].id}/")
        assert unread(pair[1]) == []
        assert error(club.post("remind", {"army": pair[0].id})) == (409, "just_reminded")
        later(minutes=61)
        ok(club.post("remind", {"army": pair[0].id}))
        ok(pair[0].act("submit"))
        assert unread(pair[0]) == []

    def test_the_next_battles_roster_is_another_thing(self, club, pair):
        ok(club.post("remind"))
        club.fight(*pair)
        assert ok(club.post("remind")) == {"names": ["Maple", "Crane"]}

    def test_a_player_who_waits_for_the_organisers_dice_is_not_late(self, db):
        club = Club(organisers_roll=True)
        club.join("Maple").act("characters", {"part": "core"})
        assert error(club.post("remind")) == (409, "nobody_to_remind")

    def test_whoever_has_played_this_round_is_left_in_peace(self, club, pair):
        waiting = club.join("Third"), club.join("Fourth")
        club.plan(*waiting)
        club.fight(*pair)
        assert ok(club.post("remind")) == {"names": ["Third", "Fourth"]}

    def test_a_late_players_row_has_the_button_and_a_stale_one_nags_nobody(self, club, pair):
        publish(club, deadline=from_now(hours=-1))
        pages = club.organiser.pages
        board = pages.get(f"/campaigns/{club.id}/").text
        assert len(re.findall(r"<button[^>]*>Remind</button>", board)) == 2
        ok(pair[1].act("submit"))
        for player, said in zip(pair, ("A reminder has gone to: Maple.", "owes anything here now"), strict=True):
            assert said in pages.post(f"/campaigns/{club.id}/remind/", {"army": player.id}, follow=True).text

    def test_a_kept_army_has_nobody_to_remind(self, club):
        kept = Player(club.organiser.user)
        kept.id = ok(club.post("kept", {"player": "Guest", "clan": "uchida"}))["army"]
        assert error(club.post("remind", {"army": kept.id})) == (409, "nobody_to_remind")
