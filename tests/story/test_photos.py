"""Who adds, sees and removes photos. `tests/scenarios/test_pictures.py` has what becomes of the file."""

import io
import json
import zipfile

import pytest

from armybuilder.pictures.models import Picture
from armybuilder.rules import limits

from ..clients import Api, error, fields_of, ok, text_of
from ..club import Player
from ..factories import PASSWORD, store
from ..pictures import as_file, jpeg, upload


def status(person, photo):
    return person.get(photo["url"].removeprefix("/api/v1/")).status_code


def test_members_see_a_battles_photos_and_only_its_players_add_them(told, stranger):
    path, third = f"battles/{told.battle}/photos/", told.club.join()
    photo = ok(upload(told.one, path, jpeg(), caption=" The ford "))
    assert ok(third.get(path))["results"] == [photo]
    assert (photo["caption"], status(third, photo), status(Api(stranger), photo)) == ("The ford", 200, 404)
    assert error(upload(third, path, jpeg())) == (403, "forbidden")


def test_a_repeated_upload_acts_once(told):
    path, key = f"battles/{told.battle}/photos/", {"Idempotency-Key": "once"}
    assert ok(upload(told.one, path, jpeg(), key)) == ok(upload(told.one, path, jpeg(), key))
    assert Picture.objects.count() == 1


def test_a_battle_holds_forty(told):
    path = f"battles/{told.battle}/photos/"
    for _ in range(limits.PHOTOS):
        ok(upload(told.one, path, jpeg()))
    assert "at most 40 photos" in upload(told.two, path, jpeg()).json()["error"]["message"]


def test_its_author_or_the_organiser_removes_it_for_good(told):
    first, second = (ok(upload(told.one, f"campaigns/{told.club.id}/photos/", jpeg())) for _ in range(2))
    assert error(told.two.delete(f"photos/{first['id']}/")) == (403, "forbidden")
    assert told.one.delete(f"photos/{first['id']}/").status_code == 204
    assert told.organiser.delete(f"photos/{second['id']}/").status_code == 204
    assert (Picture.objects.count(), told.club.chronicle()[0]["code"]) == (0, "photo_removed")


def test_the_page_takes_one_without_a_script_and_a_stale_caption_is_not_lost(told):
    pages = told.one.pages
    pages.fill(f"/armies/{told.one.id}/photos/", file=as_file(jpeg()), caption="Paint")
    assert "Paint" in told.two.pages.text(f"/armies/{told.one.id}/history/")
    path = f"/photos/{Picture.objects.get().pk}/"
    old = fields_of(pages.get(path))
    told.organiser.pages.fill(path, caption="Banners")
    assert "meanwhile to “Banners”" in text_of(pages.post(path, old | {"caption": "Spears"}))


def test_an_armys_photos_go_with_it_into_a_campaign_and_out(club, owner):
    player, rival = Player(owner), club.join()
    player.id = str(store(owner))
    photo = ok(upload(player, f"armies/{player.id}/photos/", jpeg()))
    assert status(rival, photo) == 404
    ok(club.post("entries", {"invite": club.invite, "army": player.id}, player))
    assert status(rival, photo) == 200
    player.act("leave")
    assert (status(rival, photo), ok(player.get(f"armies/{player.id}/photos/"))["results"]) == (404, [photo])


def test_a_battle_that_is_taken_back_hides_its_photos(club):
    one, two = club.join(), club.join()
    photo = ok(upload(one, f"battles/{club.plan(one, two)}/photos/", jpeg()))
    token = ok(club.post("front", {"public_story": True}))["public"]
    ok(club.organiser.post(f"rounds/{ok(club.get('rounds'))['results'][0]['id']}/take-back/"))
    assert (status(two, photo), Api().get(f"public/{token}/pictures/{photo['id']}/").status_code) == (404, 404)


def test_a_friendly_battles_are_its_two_players_and_go_with_it(api, army, stranger, club):
    other = Api(stranger)
    challenge = ok(api.post(f"armies/{army}/challenge/"))["challenge"]
    battle = ok(other.post("friendlies/", {"challenge": challenge, "army": str(store(stranger))}))["id"]
    photo = ok(upload(other, f"battles/{battle}/photos/", jpeg()))
    assert (status(api, photo), status(club.organiser, photo)) == (200, 404)
    api.post("accounts/me/delete/", {"password": PASSWORD})
    assert Picture.objects.count() == 0


@pytest.mark.parametrize("count", [1, 21])
def test_the_download_holds_a_users_photos_and_reports(told, count):
    ok(told.write(told.one))
    photos = [ok(upload(told.one, f"battles/{told.battle}/photos/", jpeg(), caption="Ford")) for _ in range(count)]
    with zipfile.ZipFile(io.BytesIO(told.one.get("accounts/me/data.zip").getvalue())) as archive:
        account = json.loads(archive.read("account.json"))
        assert archive.read(f"pictures/{photos[-1]['id']}.jpg")[:2] == b"\xff\xd8"
    assert ([one["caption"] for one in account["pictures"]], account["reports"][0]["text"]) == (
        ["Ford"] * count,
        "We won",
    )


def test_a_hidden_picture_and_a_removed_one_get_the_same_answer(told, stranger):
    practice = store(told.one.user)
    for subject in (f"battles/{told.battle}", f"armies/{practice}"):
        photo = ok(upload(told.one, f"{subject}/photos/", jpeg()))
        path = photo["url"].removeprefix("/api/v1/")
        hidden = Api(stranger).get(path).json()
        told.one.delete(f"photos/{photo['id']}/")
        assert hidden == told.one.get(path).json()
        assert "has been removed" in hidden["error"]["message"]
