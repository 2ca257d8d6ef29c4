"""Passwords, one's own data, leaving, and what the site's owner can do."""

import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.armies.models import Army, Circle, Revision
from armybuilder.site.database.pruning import prune
from battles.models import Encounter

from ..armies import army_file, character
from ..clients import Api, Pages, error, ok, text_of
from ..club import Player
from ..factories import PASSWORD, UserFactory

NEW = "nine lanterns"


def signs_in(password):
    return Api().post("tokens/", {"username": "kenji", "password": password}).status_code == 201


def test_changing_the_password_takes_the_old_one_and_signs_other_browsers_out(owner, pages):
    other = Pages(owner)
    assert "The password is wrong" in text_of(pages.fill("/account/password/", password="no", new_password=NEW))
    assert pages.fill("/account/password/", password=PASSWORD, new_password=NEW).status_code == 302
    assert (signs_in(NEW), pages.get("/account/").status_code, other.get("/account/").status_code) == (True, 200, 302)


def test_a_signed_in_phone_cannot_be_used_to_guess_the_password(pages):
    statuses = [pages.fill("/account/delete/", password="no").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]


@pytest.mark.parametrize(("site", "guessed"), [("", True), ("https://club.example", False)])
def test_a_reset_link_says_when_its_address_is_a_guess(api, settings, capsys, site, guessed):
    settings.SITE_URL = site
    call_command("reset", "kenji")
    assert ("ARMYBUILDER_URL is not set" in capsys.readouterr().err) == guessed


def test_a_reset_link_works_once_and_revokes_the_tokens(api):
    call_command("reset", "KENJI", stdout=(said := io.StringIO()))
    path, visitor = re.search(r"/reset/\S+", said.getvalue())[0], Pages()
    assert "too short" in text_of(visitor.fill(path, new_password="abc"))
    visitor.fill(path, new_password=NEW)
    assert (visitor.get("/account/").status_code, api.get("armies/").status_code, signs_in(NEW)) == (200, 401, True)
    assert error(Api().post("accounts/reset/", {"token": path.split("/")[2], "new_password": PASSWORD})) == (
        409,
        "link_used",
    )


def test_a_link_is_mailed_only_where_mail_is_set_up(api, settings, mailoutbox):
    assert error(Api().post("accounts/forgotten/", {"username": "kenji"})) == (409, "no_mail")
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://club.example"
    assert error(api.post("accounts/me/email/", {"email": "nonsense", "password": PASSWORD})) == (400, "unreadable")
    assert api.post("accounts/me/email/", {"email": "k@example.org", "password": PASSWORD}).status_code == 204
    assert [Api().post("accounts/forgotten/", {"username": n}).status_code for n in ("kenji", "nobody")] == [204, 204]
    [mail] = mailoutbox
    token = re.search(r"https://club.example/reset/(\S+)/", mail.body)[1]
    assert Api().post("accounts/reset/", {"token": token, "new_password": NEW}).status_code == 204
    assert (mail.to, signs_in(NEW)) == (["k@example.org"], True)


def test_a_closed_site_takes_only_the_invited(club, settings):
    settings.OPEN_SIGN_UP = False
    new = {"username": "new", "password": PASSWORD}
    assert error(Api().post("accounts/", {**new, "invite": "guess"})) == (403, "sign_up_closed")
    assert Pages().post("/sign-up/", new).status_code == 403
    assert Pages().post("/sign-up/", {**new, "next": f"/join/{club.invite}/"}).status_code == 302
    assert ok(Api().post("accounts/", {**new, "username": "other", "invite": club.invite}))["token"]


def test_ones_data_holds_every_army(api, army):
    before = api.army(army)["army"]
    api.delete(f"armies/{army}/")
    with zipfile.ZipFile(io.BytesIO(api.get("accounts/me/data.zip").content)) as archive:
        assert json.loads(archive.read("deleted/001 Test army.json")) == before
        assert json.loads(archive.read("account.json"))["username"] == "kenji"


def test_a_deleted_account_leaves_no_name_and_breaks_no_history(club, owner, army):
    leaver, rival = club.join("One", army_file(characters=[character("aki")]), Player(owner)), club.join("Two")
    club.fight(leaver, rival, fallen=["aki"])
    offer = ok(leaver.post(f"armies/{army}/challenge/"))["challenge"]
    ok(rival.post("friendlies/", {"challenge": offer, "army": rival.id}))
    club.post("organisers", {"username": "kenji"})
    ok(leaver.post(f"campaigns/{club.id}/awards/", {"army": rival.id, "points": 1, "reason": "x"}))
    before = club.table(), ok(rival.get(f"armies/{leaver.id}/history/"))
    assert leaver.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 204
    assert (club.table(), ok(rival.get(f"armies/{leaver.id}/history/"))) == before
    call_command("dumpdata", stdout=(everything := io.StringIO()))
    assert "kenji" not in everything.getvalue()
    assert not Army.objects.filter(pk=army).exists()
    assert ok(club.organiser.edit(leaver.id, "change_army", set={"name": "Kept"}))


def test_a_sole_organiser_hands_over_first_unless_nobody_else_is_there(club):
    player, leave = club.join(), ("accounts/me/delete/", {"password": PASSWORD})
    assert error(club.organiser.post(*leave)) == (409, "hand_over_first")
    player.act("leave")
    kept = [ok(club.post("kept", {"player": name, "clan": "uchida"}))["army"] for name in "ABC"]
    battle = ok(club.post("rounds", {"pairing": "swiss"}))
    ok(club.organiser.post(f"rounds/{battle['id']}/publish/"))
    ok(club.organiser.post(f"battles/{battle['battles'][0]['id']}/record/", {"winner": 0, "date": "2026-01-01"}))
    assert club.organiser.post(*leave).status_code == 204
    assert (Circle.objects.count(), Army.objects.filter(pk__in=kept).count(), player.read()["campaign"]) == (0, 0, None)


def test_pruning_takes_abandoned_visitors_and_old_unsealed_revisions_only(club):
    player = club.join()
    for name in "ABC":
        ok(player.do("change_army", set={"name": name}))
    club.fight(player, club.join())
    history = ok(player.get(f"armies/{player.id}/history/"))
    gone, active = (Pages().post("/armies/new/", {"clan": "uchida"}).url.split("/")[2] for _ in range(2))
    Pages().fill("/referee/roll_and_keep/")
    long_ago = timezone.now() - timedelta(days=181)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    Army.objects.exclude(pk=active).update(updated=long_ago)
    Revision.objects.update(created=long_ago)
    assert prune() is False
    assert [Army.objects.filter(pk=army).exists() for army in (gone, active)] == [False, True]
    assert Encounter.objects.count() == 1
    assert Revision.objects.filter(army=player.id).count() == 2
    assert ok(player.get(f"armies/{player.id}/history/")) == history


class TestTheOwner:
    @pytest.fixture(autouse=True)
    def _owner(self, club):
        club.fight(club.join(), club.join())
        call_command("owner", UserFactory(username="boss").username, stdout=io.StringIO())
        self.pages = Pages(User.objects.get(username="boss"))

    def test_history_is_shown_and_cannot_be_changed(self, pages):
        for model in admin.site._registry:
            listed = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            one = f"{listed}{model.objects.first().pk}/"
            assert [self.pages.get(path).status_code for path in (listed, f"{listed}?q=a", f"{one}change/")] == [
                200
            ] * 3
            assert [self.pages.post(path).status_code for path in (f"{listed}add/", f"{one}delete/")] == [403] * 2
            assert self.pages.post(f"{one}change/").status_code == (302 if model is User else 403)
            assert [pages.get(path).status_code for path in (listed, f"{one}change/", "/admin/login/")] == [404] * 3
            assert Pages().get(listed).url.startswith("/sign-in/")

    def test_the_admin_leaves_passwords_and_signing_out_to_the_site(self):
        assert self.pages.post("/admin/password_change/").url == "/account/password/"
        leaving = self.pages.post("/admin/logout/")
        assert (leaving.status_code, leaving.url) == (307, "/sign-out/")

    def test_reset_links_and_deleting_an_account(self, owner):
        def act(action):
            return self.pages.post(
                "/admin/accounts/user/", {"action": action, "_selected_action": owner.pk}, follow=True
            )

        assert Pages().get(re.search(r"/reset/[\w-]+/", act("make_reset_links").text)[0]).status_code == 200
        assert "Switch the account off first" in act("delete_accounts").text
        User.objects.filter(pk=owner.pk).update(is_active=False)
        act("delete_accounts")
        assert not User.objects.filter(pk=owner.pk).exists()


def test_crawlers_are_kept_to_the_front_page_and_the_rules(api, army):
    shared = f"/shared/{ok(api.post(f'armies/{army}/share/'))['share']}/"
    assert "Disallow: /\n" in Pages().get("/robots.txt").text
    assert ["X-Robots-Tag" in Pages().get(path) for path in ("/", shared, f"{shared}export.pdf")] == [False, True, True]
