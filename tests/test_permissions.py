"""Every route and method, as everyone. A route that is not in the table fails the suite."""

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from armybuilder.accounts.services import issue_token
from armybuilder.armies.models import Revision

from .armies import army_file
from .clients import Api, Pages
from .factories import PASSWORD, store

SECRET = "Hiddenname"
HIRE = {"op": "hire", "part": "core"}
SIGN_IN = "to the sign-in page"
CREDENTIALS = {"username": "kenji", "password": PASSWORD}

# Route and method: the body, then the status for the owner, a stranger and someone signed out.
MATRIX = {
    ("home", "GET"): (None, 200, 200, 200),
    ("health", "GET"): (None, 200, 200, 200),
    ("set_language", "POST"): ({"language": "ru"}, 302, 302, 302),
    ("sign_up", "GET"): (None, 302, 302, 200),
    ("sign_up", "POST"): ({"username": "new", "password": PASSWORD}, 302, 302, 302),
    ("sign_in", "GET"): (None, 302, 302, 200),
    ("sign_in", "POST"): (CREDENTIALS, 302, 302, 302),
    ("sign_out", "POST"): ({}, 302, 302, SIGN_IN),
    ("account", "GET"): (None, 200, 200, SIGN_IN),
    ("account", "POST"): ({"name": "x"}, 200, 200, SIGN_IN),
    ("revoke_token", "POST"): ({}, 302, 404, SIGN_IN),
    ("rules", "GET"): (None, 200, 200, 200),
    ("armies", "GET"): (None, 200, 200, 200),
    ("start_army", "POST"): ({"clan": "uchida"}, 302, 302, 302),
    ("army", "GET"): (None, 200, 404, SIGN_IN),
    ("edit_army", "POST"): ({"edit": '{"op": "hire", "part": "core"}'}, 200, 404, SIGN_IN),
    ("print_army", "GET"): (None, 200, 404, SIGN_IN),
    ("army_rules", "GET"): (None, 200, 404, SIGN_IN),
    ("duplicate_army", "POST"): ({}, 302, 404, SIGN_IN),
    ("shelve_army", "POST"): ({"shelf": "deleted"}, 302, 404, SIGN_IN),
    ("api:schema", "GET"): (None, 200, 200, 200),
    ("api:docs", "GET"): (None, 200, 200, 200),
    ("api:accounts", "POST"): ({"username": "new", "password": PASSWORD}, 201, 201, 201),
    ("api:me", "GET"): (None, 200, 200, 401),
    ("api:tokens", "GET"): (None, 200, 200, 401),
    ("api:tokens", "POST"): (CREDENTIALS, 201, 201, 201),
    ("api:token", "DELETE"): (None, 204, 404, 401),
    ("api:validate", "POST"): (army_file(), 200, 200, 200),
    ("api:rules", "GET"): (None, 200, 200, 200),
    ("api:armies", "GET"): (None, 200, 200, 401),
    ("api:armies", "POST"): (army_file(), 201, 201, 401),
    ("api:start_army", "POST"): ({"clan": "uchida"}, 201, 201, 401),
    ("api:army", "GET"): (None, 200, 404, 401),
    ("api:army", "PUT"): (army_file(), 200, 404, 401),
    ("api:army", "DELETE"): (None, 204, 404, 401),
    ("api:duplicate", "POST"): (None, 201, 404, 401),
    ("api:archive", "POST"): (None, 200, 404, 401),
    ("api:restore", "POST"): (None, 200, 404, 401),
    ("api:edits", "POST"): (HIRE, 200, 404, 401),
    ("api:characters", "POST"): ({"part": "core"}, 201, 404, 401),
    ("api:undo", "POST"): (None, 409, 404, 401),
    ("api:redo", "POST"): (None, 409, 404, 401),
    ("api:advice", "GET"): (None, 200, 404, 401),
    ("api:army_rules", "GET"): (None, 200, 404, 401),
}


def routes(patterns=None, prefix="", above=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(
                entry.url_patterns,
                f"{entry.namespace}:" if entry.namespace else prefix,
                [*above, *entry.pattern.converters],
            )
        else:
            yield f"{prefix}{entry.name}", [*above, *entry.pattern.converters]


ROUTES = dict(routes())


@pytest.fixture
def ids(owner):
    return {"army_id": store(owner, army_file(name=SECRET)), "token_id": issue_token(owner, SECRET)[0].pk}


def visit(user, name, method, body, ids):
    path = reverse(name, kwargs={key: ids[key] for key in ROUTES[name]})
    if name.startswith("api:"):
        return Api(user).send(method, path.removeprefix("/api/v1/"), body, If_Match="*")
    return getattr(Pages(user), method.lower())(path, body or {})


def test_every_route_is_in_the_table():
    assert {name for name, _method in MATRIX} == set(ROUTES)


@pytest.mark.parametrize("name", ROUTES)
def test_no_other_method_works(name, owner, ids):
    # Django's language view only redirects unless it is posted to.
    methods = () if name == "set_language" else ("GET", "POST", "PUT", "PATCH", "DELETE")
    others = [method for method in methods if (name, method) not in MATRIX]
    assert [visit(owner, name, method, None, ids).status_code for method in others] == [405] * len(others)


@pytest.mark.parametrize(("name", "method"), MATRIX)
def test_who_may(name, method, owner, stranger, ids):
    body, *expected = MATRIX[name, method]
    for user, status in zip((owner, stranger, None), expected, strict=True):
        with transaction.atomic():
            response = visit(user, name, method, body, ids)
            to_sign_in = response.get("Location", "").startswith("/sign-in/")
            assert (SIGN_IN if to_sign_in else response.status_code) == status, user
            assert "default-src 'none'" in response["Content-Security-Policy"]
            assert "unsafe" not in response["Content-Security-Policy"]
            if user != owner:
                assert SECRET not in response.text
                assert Revision.objects.filter(army=ids["army_id"], army__shelf="active").count() == 1
            transaction.set_rollback(True)
