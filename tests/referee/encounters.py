"""Encounters, played through the API."""

from ..armies import army_file, character, unit
from ..clients import Api, ok
from ..club import Club

FIGHTERS = [{"name": "Aka", "side": 0}, {"name": "Shiro", "side": 1}]
STRIKE = {"do": "strike", "who": 0, "target": 1}


class Table:
    def __init__(self, api, made):
        self.api, self.id = api, ok(made)["id"]

    def read(self, query="", who=None, **headers):
        return ok((who or self.api).get(f"encounters/{self.id}/{query}", **headers))

    def post(self, route, player=None, /, **body):
        return (player or self.api).post(f"encounters/{self.id}/{route}/", body)

    def step(self, action, who=None, **body):
        return self.post("steps", who, action=action, **body)


def set_up(user, system="roll_and_keep", **more):
    api = Api(user)
    return Table(api, api.post("encounters/", {"system": system, "fighters": FIGHTERS, **more}))


def fighters(encounter):
    return [fighter for side in encounter["sides"] for fighter in side["fighters"]]


def wounds(encounter):
    return [fighter["numbers"]["wounds"] for fighter in fighters(encounter)]


class Field:
    def __init__(self, system="roll_and_keep", **settings):
        self.club = club = Club(**settings)
        staff = [
            character("taro", name="Taro", office="gunshi", raises={"swordsmanship": 2}),
            character("jiro", name="Jiro", office="tachimochi"),
            character("idle", office="reserve"),
        ]
        self.red = club.join("Red", army_file(unit(5, figures=20), characters=staff, general="Lord Red"))
        self.white = club.join("White", army_file(characters=[character("ken", name="Kenshin", office="karo")]))
        self.referee, self.battle = club.organiser, club.start(self.red, self.white)
        if system:
            ok(club.post("referee/system", {"system": system}))

    def ask(self, *fighters, who=None, **more):
        picks = [{"army": (self.white if one == "ken" else self.red).id, "character": one} for one in fighters]
        return (who or self.referee).post(f"battles/{self.battle}/encounters/", {"fighters": picks, **more})

    def set_up(self, *fighters, **more):
        return Table(self.referee, self.ask(*fighters, **more))

    def now(self):
        return ok(self.referee.get(f"battles/{self.battle}/"))

    def sheet(self, player, character, system="roll_and_keep"):
        sheets = ok(player.get(f"armies/{player.id}/sheets/{system}/"))["results"]
        return next(one["sheet"] for one in sheets if one["character"] == character)

    def write(self, character, changes, system="roll_and_keep", who=None):
        body = {"character": character, "set": changes}
        return (who or self.referee).post(f"armies/{self.red.id}/sheets/{system}/", body)
