"""Every route and method, as everyone. A route that is not in the table fails the suite."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from armybuilder.accounts.services import issue_token

from .armies import army_file, character, unit
from .clients import Api, Pages, ok, readable
from .club import Club, Player
from .factories import store
from .permissions import ANYONE, MATRIX, PEOPLE, SIGNED_IN

SECRET = "Hidden"


def routes(patterns=None, prefix="", above=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        keys = [*above, *entry.pattern.converters]
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{entry.namespace}:" if entry.namespace else prefix, keys)
        else:
            yield f"{prefix}{entry.name}", keys


ROUTES = dict(routes())


class World:
    """A campaign that never reveals rosters, after one battle, with the next planned or started."""

    def __init__(self, owner, stranger, started):
        club = Club(reveal="never")
        staff = [character(f"{SECRET}{n}", notes=SECRET) for n in range(2)]
        file = army_file(unit(5, name=SECRET, figures=21), characters=staff, general=SECRET)
        first, ally, rival, playing = club.join(file=file, player=Player(owner)), club.join(), club.join(), club.join()
        assert club.post("organisers", {"username": playing.user.username}).status_code == 204
        ok(club.tool(first, "waive", {"code": "unit_too_large", "subject": "unit:5", "reason": SECRET}))
        fought = club.fight(first, playing, fallen=[f"{SECRET}0"])
        battle = (club.start if started else club.plan)([first, ally], rival)
        people = [first, ally, rival, club.organiser, playing, Api(stranger), Api()]
        self.people = dict(zip(PEOPLE, people, strict=True))
        self.own_armies = {person.user: store(person.user) for person in people if person.user}
        other = self.own_armies[stranger]
        self.ids = {
            "army_id": first.id,
            "token_id": issue_token(owner, SECRET)[0].pk,
            "campaign_id": club.id,
            "battle_id": battle,
            "round_id": ok(club.get("rounds"))["results"][0]["id"],
            "section": "troops",
            "ending": "csv",
            "challenge": ok(people[5].post(f"armies/{other}/challenge/"))["challenge"],
        }
        self.fought = fought
        self.tokens = {
            "shared": ok(people[5].post(f"armies/{other}/share/"))["share"],
            "public": ok(club.post("public"))["public"],
            "accept": self.ids["challenge"],
        }
        self.invite = club.invite

    def visit(self, person, name, method, body=None):
        token = self.tokens.get(name.removeprefix("api:").partition("_")[0], self.invite)
        ids = {**self.ids, "token": token, "own_army": self.own_armies.get(person.user)}
        if name in ("api:battle_roster", "api:table", "table"):
            ids["battle_id"] = self.fought
        text = json.dumps(body)
        for key, value in ids.items():
            text = text.replace(f"{{{key}}}", str(value))
        path = reverse(name, kwargs={key: ids[key] for key in ROUTES[name]})
        if name.startswith("api:"):
            return lambda: person.send(method, path.removeprefix("/api/v1/"), json.loads(text), If_Match="*")
        pages, query = Pages(person.user), f"?character={SECRET}1" * (name in ("table_dice", "correct_roll"))
        return lambda: getattr(pages, method.lower())(path + query, json.loads(text) or {})


def letter(response):
    if response.status_code == 401 or response.get("Location", "").startswith("/sign-in/"):
        return "s"
    return {403: "f", 404: "-"}.get(
        response.status_code, "y" if response.status_code < 400 or response.status_code == 409 else "?"
    )


def test_every_route_is_in_the_table():
    assert {name for name, _method in MATRIX} == set(ROUTES)


def test_no_other_method_works(owner, stranger):
    world = World(owner, stranger, started=False)
    methods = ("GET", "POST", "PUT", "PATCH", "DELETE")
    # Django's language view only redirects unless it is posted to.
    others = [(n, m) for n in ROUTES for m in methods if (n, m) not in MATRIX and n != "set_language"]
    assert [route for route in others if world.visit(world.people["owner"], *route)().status_code != 405] == []


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("who", PEOPLE)
def test_who_may_and_what_they_see(who, started, owner, stranger):
    world, faults = World(owner, stranger, started), []
    for (name, method), (allowed, body) in MATRIX.items():
        if started and allowed in (ANYONE, SIGNED_IN) and method != "GET":
            continue
        with transaction.atomic():
            send = world.visit(world.people[who], name, method, body)
            with CaptureQueriesContext(connection) as queries:
                response = send()
            transaction.set_rollback(True)
        assert "default-src 'none'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        if letter(response) != allowed[PEOPLE.index(who)]:
            faults.append((name, method, response.status_code))
        # The address itself names a character, and comes back in the language form.
        said = readable(response).replace(f"character={SECRET}", "")
        if who not in ("owner", "organiser") and SECRET in said + str(response.cookies):
            faults.append((name, method, "shows a hidden name"))
        writes = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        if (letter(response) != "y" or method == "GET") and any('"accounts_' not in sql for sql in writes):
            faults.append((name, method, "writes"))
    assert faults == []
