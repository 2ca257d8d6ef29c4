"""A campaign on the map, run through the API."""

from ..clients import ok

THEATRE = ["owari", "mino", "omi", "ise", "iga", "echizen"]


class War:
    """The rules' worked case: A holds Owari, its home, and Mino; B holds Echizen, its home, and Omi."""

    def __init__(self, club, more_homes=(), **rewards):
        self.club, self.organiser = club, club.organiser
        self.a, self.b = club.join("A"), club.join("B")
        self.others = [club.join(name) for name, _home in zip("CDEF", more_homes, strict=False)]
        self.names = {one.id: name for name, one in zip("ABCDEF", self.players, strict=False)}
        homes = dict(zip(self.names, ["owari", "echizen", *more_homes], strict=True))
        holders = {"mino": self.a.id, "omi": self.b.id}
        ok(club.post("map", {"provinces": [*THEATRE, *more_homes], "homes": homes, "holders": holders}))
        if rewards:
            ok(club.post("settings", {"rewards": rewards}))

    @property
    def players(self):
        return [self.a, self.b, *self.others]

    def holders(self, query=""):
        provinces = ok(self.organiser.get(f"campaigns/{self.club.id}/map/{query}"))["provinces"]
        return {one["key"]: self.names[one["holder"]] for one in provinces if one["holder"]}

    def propose(self, pairing="map"):
        return ok(self.club.post("rounds", {"pairing": pairing}))

    def round(self, round_, action, body=None):
        return ok(self.organiser.post(f"rounds/{round_['id']}/{action}/", body))

    def publish(self, pairing="map"):
        return self.round(self.propose(pairing), "publish")

    def battle(self, battle_id):
        return ok(self.organiser.get(f"battles/{battle_id}/"))

    def claims(self, battle_id):
        """By the name of each side's first army."""
        battle = self.battle(battle_id)
        return {side[0]["name"]: claim for side, claim in zip(battle["sides"], battle["claims"], strict=True)}

    def side_of(self, battle_id, player):
        return [side[0]["army"] for side in self.battle(battle_id)["sides"]].index(player.id)

    def win(self, battle_id, player):
        result = {"winner": self.side_of(battle_id, player), "date": "2026-01-01"}
        ok(self.organiser.post(f"battles/{battle_id}/record/", result))

    def details(self, battle_id, **details):
        return self.organiser.post(f"battles/{battle_id}/details/", details)

    def cede(self, player, *provinces, **more):
        body = {"army": player and player.id, "provinces": provinces, "reason": "A treaty", **more}
        return self.club.post("map/cessions", body)

    def needs(self):
        return {need["code"]: need["message"] for need in ok(self.club.get(""))["needs"]}

    def step(self, player):
        return ok(self.club.get("", player))["next_steps"][0]


def order(player, *provinces, **more):
    return player.act("orders", {"provinces": provinces, **more})


def orders_of(player, seen_by=None):
    return (seen_by or player).get(f"armies/{player.id}/orders/")


def limits(*players):
    return [player.limits[1] for player in players]


def message(response):
    assert response.status_code == 409, response.content
    return response.json()["error"]["message"]
