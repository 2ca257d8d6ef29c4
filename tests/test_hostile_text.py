"""Markup, NUL, half characters and huge numbers, in every field of every form and of every body in the matrix."""

import re
from urllib.parse import quote, urlencode

import pytest
from django.db import transaction

from battles.plans.actions import DeployForm, SealForm

from .clients import Pages, fields_of
from .permissions import MATRIX, UPLOAD
from .world import World

pytestmark = pytest.mark.thorough

MARKUP = "<x-x a='\">{0}%s${a}"
HOSTILE = [MARKUP, "a\0b", "\ud800", "9" * 5000, "-1e999", "NaN", "0001-01-01T00:00"]
# What a form needs beyond its own initial values, so that each hostile value gets past the others' checks.
NEEDED = {
    "reason": "x", "comment": "x", "name": "x", "player": "x", "username": "kenji", "points": "1", "winner": "0",
    "clan": "uchida", "password": "seven samurai", "new_password": "seven samurai", "text": "Core\n5 cavalry",
}  # fmt: skip
# What the buttons can send beyond their body in the matrix.
BUTTON_FIELDS = {
    "edit_army": ["idempotency_key", "edit", "open", "revision"],
    "sign_out": ["next"],
    "leave": ["next"],
    "share_army": ["next", "on"],
    "roll": ["next", "request", "character"],
    "working_copy": ["battle"],
    "start_battle": ["as_player"],
    "run_encounter": ["version", "to_the_end"],
    "accept_outcome": ["version", "as_result"],
    "reset_table": ["reset"],
    "edit_plan": ["idempotency_key"],
    "deploy": list(DeployForm.base_fields),
    "seal_plan": list(SealForm.base_fields),
}
QUERIES = (
    "page", "q", "shelf", "from", "to", "battle", "paper", "character", "request", "next", "roll", "who",
    "copy", "size", "round", "centre", "seed", "province", "home_for",
)  # fmt: skip


def tried(send):
    with transaction.atomic():
        response = send()
        transaction.set_rollback(True)
    assert response.status_code < 500
    assert "html" not in response["Content-Type"] or b"<x-x" not in response.content
    return 1


@pytest.fixture
def world(owner, stranger, settings):
    settings.THROTTLE = False
    return World(owner, stranger, started=False)


@pytest.mark.parametrize("who", ["owner", "organiser"])
def test_in_forms(world, who):
    person, count = world.people[who], 0
    pages = Pages(person.user)
    paths = [
        (name, world.path(person, name), body)
        for (name, m), (_, body) in MATRIX.items()
        if m == "POST" and ":" not in name
    ]
    paths += [("edit_rules", f"/campaigns/{world.club.id}/rules/characters/", {})]
    for name, path, body in paths if who == "owner" else [p for p in paths if MATRIX[p[0], "POST"][0][0] != "y"]:
        page = pages.get(path)
        if page.status_code == 200:
            names = re.findall(r'<(?:input|select|textarea)[^>]*\sname="([^"]+)"', page.text.partition("<main")[2])
            form = {key: NEEDED[key] for key in names if key in NEEDED} | {
                k: v for k, v in fields_of(page).items() if v != [""]
            }
        else:
            names = list({*body, *BUTTON_FIELDS.get(name, ())}) if page.status_code == 405 else []
            form = world.body(person, name, body)
        # A choice is only compared with those offered, and quoted back.
        choices = re.findall(r'<(?:select|input\s+type="(?:radio|checkbox)")\s+name="([^"]+)"', page.text)
        # Of the fields that repeat for each unit or entry, one stands for all.
        for field in {re.sub(r"\d+|new|-.*", "", field): field for field in names}.values():
            for value in HOSTILE[:3] if field in choices else HOSTILE:
                sent = urlencode({**form, field: value}, doseq=True, errors="surrogatepass")
                cookies = {key: morsel.value for key, morsel in pages.cookies.items()}
                count += tried(lambda sent=sent, path=path: pages.post(path, sent, "application/x-www-form-urlencoded"))
                pages.cookies.load(cookies)
    assert count > 500


def test_in_addresses(world):
    person = world.people["owner"]
    pages = Pages(person.user)
    paths = [world.path(person, name).partition("?")[0] for name, method in MATRIX if method == "GET"]
    paths = [path for path in paths if not path.endswith((".pdf", ".png", "schema/"))]
    queries = ["&".join(f"{key}={quote(value, errors='surrogatepass')}" for key in QUERIES) for value in HOSTILE[:4]]
    assert sum(tried(lambda url=f"{path}?{query}": pages.get(url)) for path in paths for query in queries) > 300


def test_in_bodies(world):
    count = 0
    for (name, method), (allowed, body) in MATRIX.items():
        person = world.people["owner" if allowed[0] == "y" else "organiser"]
        if not name.startswith("api:") or body in (None, UPLOAD):
            continue
        for field in body:
            for value in (*HOSTILE, 10**400, -1, None, [[]]):
                count += tried(world.visit(person, name, method, {**body, field: value}))
    assert count > 500
