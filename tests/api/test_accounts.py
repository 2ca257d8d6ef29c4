import pytest
from django.core import serializers
from django.utils import timezone

from armybuilder.accounts.models import IdempotencyKey, RateCount, Token, User

from ..armies import army_file
from ..clients import Api, Pages, error, ok
from ..factories import PASSWORD

pytestmark = pytest.mark.django_db


def credentials(name="kenji", password=PASSWORD):
    return {"username": name, "password": password}


def test_signing_up_gives_a_working_token():
    response = Api().post("accounts/", credentials("Кэндзи Сато"))
    assert response.status_code == 201
    assert ok(Api(token=response.json()["token"]).get("accounts/me/")) == {
        "username": "Кэндзи Сато",
        "guest": False,
        "email": "",
    }


def test_a_name_is_the_same_in_any_case():
    Api().post("accounts/", credentials("Кэндзи"))
    assert error(Api().post("accounts/", credentials(" кЭНДЗИ"))) == (409, "name_taken")
    assert Api().post("tokens/", credentials("кэндзи ")).status_code == 201


@pytest.mark.parametrize(
    "body",
    [credentials(""), credentials("a:b"), credentials("a" * 81), credentials("a\0"), credentials(password="short"),
     credentials(password="password"), credentials(5), {}, []],
)  # fmt: skip
def test_bad_sign_ups(body):
    assert error(Api().post("accounts/", body)) == (400, "unreadable")
    assert not User.objects.exists()


def test_tokens_are_named_hashed_and_revocable(owner, api):
    made = ok(Api().post("tokens/", {**credentials(), "name": "laptop"}, Idempotency_Key="k"))
    assert made["token"] not in serializers.serialize("json", [*Token.objects.all(), *IdempotencyKey.objects.all()])
    assert [token["name"] for token in ok(api.get("tokens/"))["results"]] == ["laptop", "test"]
    assert error(Api().post("tokens/", {**credentials(), "name": "laptop"}, Idempotency_Key="k")) == (
        409,
        "already_done",
    )
    assert api.delete(f"tokens/{made['id']}/").status_code == 204
    assert error(Api(token=made["token"]).get("armies/")) == (401, "not_signed_in")


def test_a_cookie_needs_its_csrf_token(owner):
    browser = Pages(owner, enforce_csrf_checks=True)
    assert error(browser.post("/api/v1/armies/", army_file(), "application/json")) == (403, "csrf_failed")
    browser.get("/")
    headers = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post("/api/v1/armies/", army_file(), "application/json", headers=headers).status_code == 201


def test_guessing_a_password_is_throttled_even_with_the_rates_off(owner, stranger, settings):
    settings.THROTTLE = False
    statuses = [Api().post("tokens/", credentials(name, "wrong")).status_code for name in ["kenji", "KENJI"] * 3]
    assert statuses == [401] * 5 + [429]
    refused = Api().post("tokens/", credentials())
    assert error(refused) == (429, "too_often")
    assert 0 < int(refused["Retry-After"]) <= 300
    assert Pages().post("/sign-in/", credentials()).status_code == 429
    assert Api().post("tokens/", credentials("stranger")).status_code == 201
    assert Pages(REMOTE_ADDR="127.0.0.2").post("/sign-in/", credentials()).status_code == 302
    RateCount.objects.update(expires=timezone.now())
    assert Api().post("tokens/", credentials()).status_code == 201


def test_guessing_across_many_names_is_throttled():
    statuses = [Api().post("tokens/", credentials(f"name{n}")).status_code for n in range(151)]
    assert statuses == [401] * 150 + [429]


@pytest.mark.slow
def test_a_club_behind_one_address_is_never_throttled():
    for number in range(60):
        player = Pages()
        army = player.post("/armies/new/", {"clan": "uchida"}).url.split("/")[2]
        assert player.post("/sign-up/", credentials(f"p{number}")).status_code == 302
        assert Api().post("tokens/", credentials(f"p{number}", "typo")).status_code == 401
        assert Api().post("tokens/", credentials(f"p{number}")).status_code == 201
        assert player.edit(army, {"op": "hire", "part": "core"}).status_code == 200


def test_an_anonymous_flood_is_throttled(api, settings):
    statuses = [Api().post("validate/", {}).status_code for _ in range(301)]
    assert statuses == [400] * 300 + [429]
    assert api.post("validate/", army_file()).status_code == 200
    settings.THROTTLE = False
    assert Api().post("validate/", army_file()).status_code == 200
