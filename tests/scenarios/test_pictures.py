"""The picture store, through a scenario's picture."""

import io
import struct
import zipfile
from contextlib import suppress

import pytest
from PIL import Image

from armybuilder.pictures.models import Picture
from armybuilder.pictures.scaling import scale
from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused

from ..clients import Api, Pages, error, ok, text_of
from ..factories import PASSWORD
from ..pictures import as_file, encoded, jpeg, upload


@pytest.fixture
def path(club):
    return f"campaigns/{club.id}/scenarios/{ok(club.post('scenarios', {'name': 'Dawn'}))['id']}/picture/"


def fetched(person, url):
    return person.get(url.removeprefix("/api/v1/"))


def stored(club, path, content):
    return Image.open(io.BytesIO(fetched(club.organiser, ok(upload(club.organiser, path, content))["picture"]).content))


def claiming(width, height, **options):
    """A small JPEG whose header says that it is this large."""
    content = jpeg((60, 40), **options)
    return content.replace(struct.pack(">HH", 40, 60), struct.pack(">HH", height, width), 1)


def test_a_phones_photo_comes_out_upright_small_and_without_metadata(club, path):
    photo = Image.new("RGB", (4000, 3000), "white")
    photo.paste("red", (0, 0, 2000, 3000))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret maker"
    exif.get_ifd(0x8825)[2] = (35.0, 41.0, 0.0)
    url = ok(upload(club.organiser, path, encoded(photo, "JPEG", exif=exif, comment="Secret", xmp=b"Secret")))[
        "picture"
    ]
    for address, size in ((url, (1200, 1600)), (f"{url}?size=small", (360, 480))):
        content = fetched(club.join(), address).content
        image = Image.open(io.BytesIO(content))
        assert (image.size, dict(image.getexif()), b"Secret" in content) == (size, {}, False)
        assert image.getpixel((10, 10))[1] < 30


@pytest.mark.parametrize(
    ("image", "format", "grey"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", 255),
        (Image.new("LA", (9, 9), (0, 0)), "PNG", 255),
        (Image.new("P", (9, 9)), "PNG", 0),
        (Image.new("I;16", (9, 9), 32768), "PNG", 128),
        (Image.new("RGB", (9, 9), (90, 90, 90)), "WEBP", 90),
        (Image.new("CMYK", (9, 9), (0, 0, 0, 255)), "JPEG", 0),
        (Image.new("L", (5000, 1), 90), "JPEG", 90),
    ],
)
def test_every_kind_keeps_its_tone(club, path, image, format, grey):
    assert stored(club, path, encoded(image, format)).getpixel((0, 0)) == pytest.approx((grey,) * 3, abs=4)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>',
        b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
        encoded(Image.new("P", (9, 9)), "GIF"),
        encoded(Image.effect_noise((300, 300), 50), "JPEG")[:5000],
        encoded(Image.effect_noise((300, 300), 50), "PNG")[:5000],
    ],
    ids=["empty", "svg", "heic", "gif", "cut jpeg", "cut png"],
)
def test_anything_else_is_told_what_would_do(club, path, content):
    refusal = upload(club.organiser, path, content)
    assert (error(refusal), "JPEG, PNG or WebP" in refusal.text) == ((400, "not_a_picture"), True)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (lambda: claiming(11_000, 10_001), "110 megapixels"),
        (lambda: claiming(6000, 5000, progressive=True), "25 megapixels"),
        (lambda: encoded(Image.new("1", (5001, 5000)), "PNG"), "25 megapixels"),
        (lambda: jpeg() + bytes(limits.PICTURE_BYTES), "25 MB"),
        (lambda: jpeg() + bytes(limits.PICTURE_BYTES + limits.FILE_BYTES), "25 MB"),
    ],
)
def test_past_a_limit_the_refusal_names_it(club, path, content, named):
    refusal = upload(club.organiser, path, content())
    assert (refusal.status_code, named in refusal.text) == (413, True)


def test_a_file_larger_than_any_other_request_is_taken_by_page_and_api(club, path):
    content = jpeg() + bytes(limits.REQUEST_BYTES)
    assert stored(club, path, content).size == (60, 40)
    assert club.organiser.pages.fill(f"/{path}", file=as_file(content)).status_code == 302
    assert "Send a JPEG" in text_of(club.organiser.pages.fill(f"/{path}", file=as_file(b"text")))
    assert Picture.objects.count() == 1


def test_the_api_takes_one_from_a_signed_in_browser_too(club, path):
    pages = Pages(club.organiser.user, enforce_csrf_checks=True)
    pages.cookies["csrftoken"] = token = "a" * 32
    assert ok(pages.post(f"/api/v1/{path}", {"file": as_file(jpeg())}, headers={"X-CSRFToken": token}))["picture"]


def test_json_in_place_of_a_form_is_told_that_the_file_is_missing(club, path):
    refused = club.organiser.post(path, {"file": "AAAA"})
    assert refused.status_code == 400
    assert refused.json()["error"]["details"][0]["place"] == "file"


def test_the_campaigns_and_the_sites_room(club, path, settings, monkeypatch):
    settings.PICTURES_MB = 0
    assert error(upload(club.organiser, path, jpeg())) == (409, "no_room_for_pictures")
    monkeypatch.setattr(limits, "PICTURES_PER_CAMPAIGN", 0)
    assert error(upload(club.organiser, path, jpeg())) == (409, "too_many_pictures")


def test_a_started_battle_keeps_its_picture_until_it_is_removed_for_good(club, path, stranger):
    first = ok(upload(club.organiser, path, jpeg()))
    battle = club.start(club.join(), club.join(), scenario=first["id"])
    ok(upload(club.organiser, path, jpeg(colour="red")))
    assert ok(club.organiser.get(f"battles/{battle}/scenario/"))["picture"] == first["picture"]
    assert [fetched(person, first["picture"]).status_code for person in (Api(stranger), Api())] == [404, 401]
    round_id = ok(club.get("rounds"))["results"][0]["id"]
    assert b"/DCTDecode" in club.organiser.get(f"rounds/{round_id}/papers.pdf").content
    assert club.organiser.delete(path).status_code == 204
    assert (Picture.objects.count(), ok(club.organiser.get(f"battles/{battle}/scenario/"))["picture"]) == (0, None)


@pytest.mark.parametrize("alone", [True, False])
def test_its_authors_download_and_deletion_cover_it(club, path, alone):
    stored = ok(upload(club.organiser, path, jpeg()))
    scenario, picture = stored["id"], stored["picture"].split("/")[-2]
    if alone:
        kept = [ok(club.post("kept", {"player": name, "clan": "uchida"}))["army"] for name in "AB"]
        battle = ok(club.post("battles", {"sides": [kept[:1], kept[1:]]}))["id"]
        ok(club.organiser.post(f"battles/{battle}/details/", {"scenario": scenario}))
    else:
        assert club.post("organisers", {"username": club.join().user.username}).status_code == 204
    with zipfile.ZipFile(io.BytesIO(club.organiser.get("accounts/me/data.zip").content)) as archive:
        assert Image.open(archive.open(f"pictures/{picture}.jpg")).size == (60, 40)
    assert club.organiser.post("accounts/me/delete/", {"password": PASSWORD}).status_code == 204
    assert not Picture.objects.exists()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_tag_never_breaks_the_upload():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x011A] = 6, "Maker", 72.0
    exif.get_ifd(0x8825)[2] = (35.0, 41.0, 0.0)
    tags, sizes = exif.tobytes(), set()
    for place in range(6, len(tags)):
        for value in (1, 2, 11):
            damaged = tags[:place] + bytes([value]) + tags[place + 1 :]
            with suppress(Refused):
                sizes.add(scale(io.BytesIO(jpeg((6, 4), exif=damaged))).dimensions)
    assert sizes == {(4, 6), (6, 4)}
