"""Every route of the site, and a campaign in which to try them."""

import json

from django.urls import URLResolver, get_resolver, reverse

from armybuilder.accounts.passwords import reset_path
from armybuilder.accounts.services import issue_token
from armybuilder.notices.models import Channel

from .armies import army_file, character, unit
from .clients import Api, Pages, ok
from .club import Club, Player
from .factories import UserFactory, store
from .permissions import PEOPLE, UPLOAD
from .pictures import jpeg, upload
from .war.scenes import THEATRE

SECRET = "Hidden"


def routes(patterns=None, prefix="", above=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        keys = [*above, *entry.pattern.converters]
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{entry.namespace}:" if entry.namespace else prefix, keys)
        else:
            yield f"{prefix}{entry.name}", keys


# Django's admin has one gate for all its routes, and a test of its own.
ROUTES = {name: keys for name, keys in routes() if not name.startswith("admin:")}


class World:
    """A campaign on the map that never reveals rosters, after one battle, with the next planned or deployed."""

    def __init__(self, owner, stranger, started):
        club = Club(reveal="never", plans=True)
        staff = [character(f"{SECRET}{n}", notes=SECRET) for n in range(2)]
        file = army_file(unit(5, name=SECRET, figures=21), characters=staff, general=SECRET)
        first, ally, rival, playing = club.join(file=file, player=Player(owner)), club.join(), club.join(), club.join()
        assert club.post("organisers", {"username": playing.user.username}).status_code == 204
        ok(club.tool(first, "waive", {"code": "unit_too_large", "subject": "unit:5", "reason": SECRET}))
        ok(club.post("referee/system", {"system": "percentile"}))
        scenario = ok(club.post("scenarios", {"name": "Dawn", "objectives": [{"text": "Live", "points": 1}]}))["id"]
        picture = ok(upload(club.organiser, f"campaigns/{club.id}/scenarios/{scenario}/picture/", jpeg()))["picture"]
        team = ok(club.post("teams", {"name": "East", "armies": [first.id, ally.id]}))["id"]
        ok(club.post("map", {"provinces": THEATRE, "homes": {first.id: "owari", rival.id: "echizen"}}))
        plan = {"units": {"5": {"place": "first"}}, "orders": SECRET, "unit_orders": {"5": SECRET}, "show_orders": True}
        fought = club.start(first, playing)
        ok(first.put(f"battles/{fought}/plans/{first.id}/", plan | {"commander": f"{SECRET}1"}))
        ok(first.post(f"battles/{fought}/plans/{first.id}/deploy/"))
        encounter = ok(club.organiser.post(f"battles/{fought}/encounters/", {"system": "mass_battle"}))["id"]
        ok(club.organiser.post(f"encounters/{encounter}/run/"))
        ok(club.organiser.post(f"battles/{fought}/result/", {"winner": 0, "fallen": {first.id: [f"{SECRET}0"]}}))
        ok(first.put(f"battles/{fought}/reports/{first.id}/", {"text": "We won", "honour": "unit:5"}))
        photo = ok(upload(first, f"battles/{fought}/photos/", jpeg(), caption="The ford"))["id"]
        public = ok(club.post("front", {"introduction": "Spring", "public_story": True, "listed": True}))["public"]
        ok(Api(UserFactory()).post(f"public/{public}/ask/"))
        gift = ok(club.post("gifts", {"armies": [playing.id], "points": 1, "reason": "Rice"}))["results"][0]["id"]
        battle = (club.start if started else club.plan)([first, ally], rival, scenario=scenario)
        ok(first.put(f"battles/{battle}/plans/{first.id}/", plan | {"commander": f"{SECRET}1"}))
        if started:
            ok(club.organiser.post(f"battles/{battle}/plans/{rival.id}/die/", {"die": 6}))
            for player in (first, ally, rival):
                ok(club.organiser.post(f"battles/{battle}/plans/{player.id}/deploy/"))
        people = [first, ally, rival, club.organiser, playing, Api(stranger), Api()]
        self.people = dict(zip(PEOPLE, people, strict=True))
        self.own_armies = {person.user: store(person.user) for person in people if person.user}
        other = self.own_armies[stranger]
        unreached = {"state": "on", "language": "en", "time_zone": "UTC"}
        channel = Channel.objects.create(circle_id=club.id, kind="webhook", address=SECRET, **unreached)
        self.ids = {
            "army_id": first.id,
            "token_id": issue_token(owner, SECRET)[0].pk,
            "campaign_id": club.id,
            "battle_id": battle,
            "round_id": ok(club.get("rounds"))["results"][0]["id"],
            "encounter_id": encounter,
            "scenario_id": scenario,
            "picture_id": picture.split("/")[-2],
            "team_id": team,
            "photo_id": photo,
            "applicant_id": ok(club.get("applicants"))["results"][0]["id"],
            "gift_id": gift,
            "channel_id": channel.pk,
            "kind": "discord",
            "province": "omi",
            "system": "percentile",
            "calculator": "skill_test",
            "upkeep": "pass_days",
            "table": "options",
            "who": 0,
            "section": "works",
            "ending": "csv",
            "challenge": ok(people[5].post(f"armies/{other}/challenge/"))["challenge"],
        }
        self.fought = fought
        self.tokens = {
            "shared": ok(people[5].post(f"armies/{other}/share/"))["share"],
            "public": public,
            "calendar": ok(rival.post("accounts/me/calendar/"))["url"].split("/")[-1].removesuffix(".ics"),
            "reset": reset_path(UserFactory()).split("/")[2],
            "confirm": Channel.objects.create(user=UserFactory(), kind="email", token="mailed", **unreached).token,
            "accept": self.ids["challenge"],
        }
        self.invite, self.club = club.invite, club

    def _ids(self, person, name):
        token = self.tokens.get(name.removeprefix("api:").partition("_")[0], self.invite)
        ids = {**self.ids, "token": token, "own_army": self.own_armies.get(person.user), "reset": self.tokens["reset"]}
        if name == "api:public_picture":
            ids["picture_id"] = ids["photo_id"]
        sealed = ("api:battle_roster", "api:table", "table", "api:battle_encounters", "battle_encounter")
        return ids | ({"battle_id": self.fought} if name in sealed else {})

    def path(self, person, name):
        ids, query = self._ids(person, name), f"?character={SECRET}1" * (name in ("table_dice", "correct_roll"))
        query += "?roll=6k3&target=25" * (name == "api:odds")
        query += f"?with={ids['army_id']}&with_battle=1" * name.endswith("compare")
        return reverse(name, kwargs={key: ids[key] for key in ROUTES[name]}) + query

    def body(self, person, name, body):
        text = json.dumps(body)
        for key, value in self._ids(person, name).items():
            text = text.replace(f"{{{key}}}", str(value))
        return json.loads(text)

    def visit(self, person, name, method, body=None):
        """The request, ready to be sent."""
        path, body = self.path(person, name), self.body(person, name, body)
        if body == UPLOAD:
            return lambda: upload(person, path.removeprefix("/api/v1/"), jpeg())
        if name.startswith("api:"):
            return lambda: person.send(method, path.removeprefix("/api/v1/"), body, If_Match="*")
        pages = Pages(person.user)
        return lambda: getattr(pages, method.lower())(path, body or {})
