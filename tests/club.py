"""A campaign, run through the API."""

from .armies import army_file
from .clients import Api, Pages, ok
from .factories import UserFactory


class Player(Api):
    id = None

    def read(self):
        return self.army(self.id)

    def do(self, op, **fields):
        """`unit` and `to` are given as numbers."""
        stored = self.read()
        keys = dict(zip((unit["number"] for unit in stored["army"]["units"]), stored["unit_keys"], strict=True))
        return self.edit(
            self.id, op, **fields | {name: keys[fields[name]] for name in ("unit", "to") if name in fields}
        )

    def act(self, action, body=None, **headers):
        return self.post(f"armies/{self.id}/{action}/", body, **headers)

    def replace(self, **changes):
        return self.put(f"armies/{self.id}/", {**self.read()["army"], **changes}, If_Match="*")

    def hire(self, part="core", name="", office="reserve"):
        hired = ok(self.act("characters", {"part": part, "name": name}))["character"]["id"]
        ok(self.do("change_character", character=hired, set={"office": office}))
        return hired

    @property
    def status(self):
        return ok(self.get(f"armies/{self.id}/status/"))["status"]

    @property
    def limits(self):
        report = self.read()["report"]
        return report["core"]["limit"], report["reinforcement"]["limit"]

    @property
    def pages(self):
        return Pages(self.user)


class Club:
    def __init__(self, rulings=None, kind="rounds", **settings):
        self.organiser = Player(UserFactory())
        founded = ok(self.organiser.post("campaigns/", {"name": "Kiso", "kind": kind, "rulings": rulings or {}}))
        self.id, self.invite = founded["id"], founded["invite"]
        if settings:
            ok(self.post("settings", settings))

    def get(self, path, who=None):
        return (who or self.organiser).get(f"campaigns/{self.id}/{path}/".replace("//", "/"))

    def post(self, path, body=None, who=None):
        return (who or self.organiser).post(f"campaigns/{self.id}/{path}/", body)

    def join(self, name="", file=None, player=None):
        """The organiser enters the file's rolls as table dice."""
        player, file = player or Player(UserFactory()), file or army_file()
        player.id = ok(player.post("armies/", {**file, "name": name or file["name"]}))["id"]
        ok(self.post("entries", {"invite": self.invite, "army": player.id}, player))
        self.throw(player, file.get("characters", []))
        return player

    def throw(self, player, characters):
        for one in characters:
            if one["rolled"]:
                ok(self.tool(player, "roll", {"character": one["id"], "rolled": one["rolled"]}))

    def tool(self, player, action, body=None):
        return self.organiser.post(f"armies/{player.id}/{action}/", body)

    def plan(self, one, other, **details):
        sides = [[p.id for p in (side if isinstance(side, list) else [side])] for side in (one, other)]
        battle = ok(self.post("battles", {"sides": sides}))["id"]
        if details:
            ok(self.organiser.post(f"battles/{battle}/details/", details))
        return battle

    def start(self, one, other, **details):
        battle = self.plan(one, other, **details)
        for side in (one, other):
            for player in side if isinstance(side, list) else [side]:
                ok(player.act("submit"))
        ok(self.organiser.post(f"battles/{battle}/start/"))
        return battle

    def fight(self, one, other, winner=0, fallen=()):
        """`fallen` are those of the first side."""
        battle = self.start(one, other)
        ok(self.organiser.post(f"battles/{battle}/result/", {"winner": winner, "fallen": {one.id: list(fallen)}}))
        return battle

    def correct(self, kind, **fields):
        return self.post("corrections", {"kind": kind, "reason": "A slip", **fields})

    def table(self):
        return [(row["name"], row["rank"], row["points"]) for row in ok(self.get("standings"))["results"]]

    def chronicle(self, who=None):
        return ok(self.get("chronicle", who))["results"]

    def rules(self):
        return ok(self.get("rules"))["ruleset"]
