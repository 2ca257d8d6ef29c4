"""Runs a small campaign through the API: python3 docs/example.py http://127.0.0.1:8000"""

import json
import secrets
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(token, route, body=None):
    """A GET, or with a body a POST."""
    url, data = f"{sys.argv[1].rstrip('/')}/api/v1/{route}", None if body is None else json.dumps(body).encode()
    try:
        return json.load(urlopen(Request(url, data, {"Authorization": f"Bearer {token}"} if token else {})))
    except HTTPError as error:
        sys.exit(f"{route}: {error.code} {error.read().decode()}")


def sign_up(name):
    return call(None, "accounts/", {"username": f"{name}-{secrets.token_hex(3)}", "password": secrets.token_hex()})


organiser = sign_up("organiser")["token"]
campaign = call(organiser, "campaigns/", {"name": "The Scripted War"})
desk = f"campaigns/{campaign['id']}/"

ruleset = call(organiser, desk + "rules/")["ruleset"]
next(troop for troop in ruleset["troops"] if troop["key"] == "cavalry")["price"] = 3.5
call(organiser, desk + "rules/", {"ruleset": ruleset, "rulings": {"upgrade_price": "example"}, "reason": "Club vote"})
call(organiser, desk + "referee/system/", {"system": "roll_and_keep"})

players = {}
for clan in ("uchida", "maruyama", "hayashi"):
    player = sign_up(clan)["token"]
    players[call(player, desk + "entries/", {"invite": campaign["invite"], "clan": clan})["army"]] = player

for number in (1, 2, 3):
    proposed = call(organiser, desk + "rounds/", {"pairing": "swiss"})
    for battle in call(organiser, f"rounds/{proposed['id']}/publish/", {})["battles"]:
        field = f"battles/{battle['id']}/"
        for [side] in battle["sides"]:
            call(players[side["army"]], f"armies/{side['army']}/submit/", {})
        call(organiser, field + "start/", {})
        if number < 3:
            call(organiser, field + "result/", {"winner": 0})
        else:
            encounter = call(organiser, field + "encounters/", {"system": "mass_battle"})
            call(organiser, f"encounters/{encounter['id']}/run/", {})
            call(organiser, f"encounters/{encounter['id']}/accept/", {})
        print(f"Round {number}: {call(organiser, field)['state']}")

print("Ended:", call(organiser, desk + "end/", {})["ended"])
for row in call(organiser, desk + "standings/")["results"]:
    print("{rank}. {clan}: {points} points, W-D-L {wins}-{draws}-{losses}, byes {byes}".format(**row))
